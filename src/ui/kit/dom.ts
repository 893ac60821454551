/** Makes and updates elements, without markup in strings. */

/** Strings become text nodes, never markup. `false` and `undefined` are left out. */
export type Child = Node | string | false | undefined;

/** `true` sets an attribute with no value; `false` and `undefined` leave it out. */
export type Attributes = Record<string, string | number | boolean | undefined>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** A paragraph of small, grey print. */
export function note(...children: Child[]): HTMLParagraphElement {
  return element('p', { class: 'muted' }, ...children);
}

/** A list of names, each with its value beside it. */
export function facts(rows: [name: string, value: Child][]): HTMLElement {
  const terms = rows.flatMap(([name, value]) => [
    element('dt', {}, name),
    element('dd', {}, value),
  ]);
  return element('dl', { class: 'facts' }, ...terms);
}

/** The pieces of a sentence that holds links or fields: `{0}` in it stands for the first of `nodes`. */
export function withNodes(sentence: string, ...nodes: Node[]): Child[] {
  return sentence.split(/\{(\d)\}/).map((piece, at) => (at % 2 ? nodes[Number(piece)] : piece));
}

/** Calls `onResize` once the element has a size, and whenever that changes, until `signal` aborts. */
export function watchSize(target: Element, signal: AbortSignal, onResize: () => void): void {
  const observer = new ResizeObserver(onResize);
  observer.observe(target);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** Touches the page only if the text differs, so it may be called on every frame. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Touches the page only if the value differs, so it may be called on every frame. */
export function setAttribute(target: Element, name: string, value: Attributes[string]): void {
  if (value === undefined || value === false) {
    target.removeAttribute(name);
    return;
  }
  const text = value === true ? '' : String(value);
  if (target.getAttribute(name) !== text) target.setAttribute(name, text);
}

/** Long enough for any browser to have begun reading the file. */
const ADDRESS_LIFETIME_MS = 60_000;

export function download(fileName: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) setAttribute(made, name, value);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const FRAME =
  'M5 3.5h10A1.5 1.5 0 0 1 16.5 5v10a1.5 1.5 0 0 1-1.5 1.5H5A1.5 1.5 0 0 1 3.5 15V5A1.5 1.5 0 0 1 5 3.5z';
const LENS = `${circle(9, 9, 5.5)}M13 13l4 4`;
const TRAY = 'M3.5 13v2A1.5 1.5 0 0 0 5 16.5h10a1.5 1.5 0 0 0 1.5-1.5v-2';

/** Paths on a 20 × 20 grid: `line` is stroked, `solid` is stroked and filled. */
const ICONS = {
  play: { solid: 'M6.5 4.5v11l9-5.5z' },
  pause: { solid: 'M6 4.5h1.5v11H6zM12.5 4.5H14v11h-1.5z' },
  step: { solid: 'M5.5 5.5v9l6.5-4.5z', line: 'M15 5v10' },
  stepBack: { solid: 'M14.5 5.5v9L8 10z', line: 'M5 5v10' },
  bolt: { line: 'M11 2.5l-6.5 9H9.5L9 17.5l6.5-9h-5z' },
  undo: { line: 'M7 4L3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8' },
  redo: { line: 'M13 4l3.5 3.5L13 11M16 7.5H8A4.25 4.25 0 0 0 8 16h4' },
  restart: { line: 'M4 10a6 6 0 1 0 2-4.5L4 7.5M4 3.5v4h4' },
  history: { line: 'M3.5 10a6.5 6.5 0 1 0 2-4.7L3.5 7.2M3.5 3.7v3.5H7M10.2 7v3.3l2.3 1.5' },
  bookmark: { line: 'M5.5 3.5h9v13L10 13l-4.5 3.5z' },
  folder: {
    line: 'M2.5 6A1.5 1.5 0 0 1 4 4.5h3.5l2 2H16A1.5 1.5 0 0 1 17.5 8v6.5A1.5 1.5 0 0 1 16 16H4a1.5 1.5 0 0 1-1.5-1.5z',
  },
  download: { line: `${TRAY}M10 3.5v9M6.5 9l3.5 3.5L13.5 9` },
  export: { line: `${TRAY}M10 12.5v-9M6.5 7L10 3.5 13.5 7` },
  link: {
    line: 'M8 12l4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1',
  },
  external: { line: 'M8.5 4.5h-4v11h11v-4M11.5 3.5h5v5M16.5 3.5l-7 7' },
  image: { line: `${FRAME}M4 14l4-4 6 6`, solid: circle(12.5, 7.5, 0.6) },
  video: {
    line: 'M4 5h7.5A1.5 1.5 0 0 1 13 6.5v7a1.5 1.5 0 0 1-1.5 1.5H4a1.5 1.5 0 0 1-1.5-1.5v-7A1.5 1.5 0 0 1 4 5zM13 9l4.5-2.5v7L13 11',
  },
  gallery: { line: 'M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z' },
  page: { line: `${FRAME}M3.5 7.5h13M6.5 10.5h7M6.5 13h4` },
  panel: { line: `${FRAME}M12 3.5v13` },
  chart: { line: 'M3.5 3.5v13h13M6.5 12.5l3-4 2.5 2 4-5' },
  dice: { line: FRAME, solid: circle(7, 7, 0.3) + circle(10, 10, 0.3) + circle(13, 13, 0.3) },
  keyboard: {
    line: 'M3.5 5h13a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-13a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM7 12h6M5.5 8.3h.1M8.5 8.3h.1M11.5 8.3h.1M14.5 8.3h.1',
  },
  globe: {
    line: `${circle(10, 10, 7)}M3 10h14M10 3c-4 3.5-4 10.5 0 14M10 3c4 3.5 4 10.5 0 14`,
  },
  more: { solid: circle(4.5, 10, 0.6) + circle(10, 10, 0.6) + circle(15.5, 10, 0.6) },
  close: { line: 'M5.5 5.5l9 9M14.5 5.5l-9 9' },
  check: { line: 'M4.5 10.5l3.5 3.5 7.5-8' },
  checklist: { line: 'M3 6l1.5 1.5L7.5 4M3 13.5L4.5 15l3-3.5M10.5 6H17M10.5 13.5H17' },
  plus: { line: 'M10 4.5v11M4.5 10h11' },
  minus: { line: 'M4.5 10h11' },
  up: { line: 'M5.5 12.25L10 7.75l4.5 4.5' },
  down: { line: 'M5.5 7.75l4.5 4.5 4.5-4.5' },
  left: { line: 'M12.25 5.5L7.75 10l4.5 4.5' },
  right: { line: 'M7.75 5.5l4.5 4.5-4.5 4.5' },
  warning: { line: 'M10 3.5l7.5 13h-15zM10 8.5v3.5M10 14.2v.1' },
  zoomIn: { line: `${LENS}M9 7v4M7 9h4` },
  zoomOut: { line: `${LENS}M7 9h4` },
  fit: { line: 'M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4' },
  expand: { line: 'M11.5 3.5h5v5M16.5 3.5l-5 5M8.5 16.5h-5v-5M3.5 16.5l5-5' },
  shrink: { line: 'M16.5 8.5h-5v-5M11.5 8.5l5-5M3.5 11.5h5v5M8.5 11.5l-5 5' },
  pointer: { line: 'M5 3.5l10.5 6.2-4.7 1.4-2.3 4.9z' },
  move: { line: 'M10 3v14M3 10h14M8 5l2-2 2 2M8 15l2 2 2-2M5 8l-2 2 2 2M15 8l2 2-2 2' },
  select: {
    line: 'M3.5 6V3.5H6M9 3.5h2M14 3.5h2.5V6M16.5 9v2M16.5 14v2.5H14M11 16.5H9M6 16.5H3.5V14M3.5 11V9',
  },
  addDisc: { line: `${circle(10, 10, 7)}M10 7v6M7 10h6` },
  drop: { line: 'M10 3c3 3.4 5 6 5 8.8a5 5 0 0 1-10 0C5 9 7 6.4 10 3z' },
  brush: {
    line: 'M16.5 3.5c-3 1.2-6 4.2-8 7l1.5 1.5c2.8-2 5.5-5.5 6.5-8.5zM7 12.5c-2.5 0-1.5 3-3.5 4 3 .5 5.5-.3 5-2.7',
  },
  eraser: { line: 'M11.5 3.5l5.5 5.5-7.5 7.5h-3L3 13zM7 8.5l5.2 5.2M9.5 16.5h7' },
  pencil: { line: 'M13.5 3.5l3 3L7 16l-3.7.7L4 13zM11.5 5.5l3 3' },
  trash: { line: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6M8.7 9v4.5M11.3 9v4.5' },
  copy: { line: 'M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1' },
  target: { line: `${circle(10, 10, 5)}M10 2.5v4M10 13.5v4M2.5 10h4M13.5 10h4` },
  scales: {
    line: 'M10 3.5v13M7 16.5h6M5 5.5h10M5 5.5L2.5 11.5a2.8 2.8 0 0 0 5 0zM15 5.5l-2.5 6a2.8 2.8 0 0 0 5 0z',
  },
} satisfies Record<string, Drawing>;

interface Drawing {
  line?: string;
  solid?: string;
}

export type IconName = keyof typeof ICONS;

/** A decoration in the colour of the text around it: screen readers skip it. */
export function icon(name: IconName): SVGSVGElement {
  const { line, solid }: Drawing = ICONS[name];
  return svgElement(
    'svg',
    { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' },
    line !== undefined && svgElement('path', { d: line }),
    solid !== undefined && svgElement('path', { d: solid, fill: 'currentColor' }),
  );
}
