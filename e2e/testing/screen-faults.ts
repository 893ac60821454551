/**
 * Runs in the page, and lists what is wrong with the layout as it stands. With a dialog or a menu
 * open, that alone is looked at, since it is meant to cover the rest.
 */
export function findScreenFaults(leastShare) {
  const CONTROLS = 'button, a, input, select, summary';
  const SMALLEST_TARGET_PX = 20;
  const faults = [];
  const top = [...document.querySelectorAll('dialog[open], :popover-open:not(.hint)')].at(-1);
  const nameOf = (node) =>
    (node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent).slice(0, 30) ||
    node.getAttribute('class');
  const complain = (node, fault) => faults.push(`“${nameOf(node)}” ${fault}`);
  const lineage = (node) => (node ? [node, ...lineage(node.parentElement)] : []);
  const isShown = (node) =>
    node.checkVisibility({ visibilityProperty: true }) &&
    lineage(node).every((one) => getComputedStyle(one).clipPath === 'none');
  const shown = (selector) =>
    [...(top ?? document.body).querySelectorAll(selector)].filter(isShown);
  const scrolls = (node) =>
    getComputedStyle(node).overflow.includes('auto') &&
    (node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1);

  function checkControl(control) {
    if (lineage(control).some(scrolls))
      control.scrollIntoView({ block: 'center', inline: 'center' });
    const [{ left, top, width, height }] = control.getClientRects();
    const isInText = getComputedStyle(control).display === 'inline';
    if (!isInText && Math.min(width, height) < SMALLEST_TARGET_PX)
      complain(control, 'is too small');
    if (
      left < -0.5 ||
      top < -0.5 ||
      left + width > innerWidth + 0.5 ||
      top + height > innerHeight + 0.5
    ) {
      return complain(control, 'is off the screen');
    }
    // The corners are taken a little inside, because they are rounded.
    const inset = Math.min(width, height, 40) / 5;
    const corners = [left + inset, left + width - inset].flatMap((x) =>
      [top + inset, top + height - inset].map((y) => [x, y]),
    );
    const cover = [[left + width / 2, top + height / 2], ...corners]
      .map(([x, y]) => document.elementFromPoint(x, y))
      .find((hit) => !control.contains(hit));
    if (cover) complain(control, `is under “${nameOf(cover)}”`);
  }

  function checkChoices(select) {
    const { font, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(select);
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.font = font || `${fontSize} ${fontFamily}`;
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    for (const { text } of select.options) {
      if (context.measureText(text).width > room + 1) complain(select, `cuts off “${text}”`);
    }
  }

  /** Returns the text with its box, unless it scrolls or ends in an ellipsis, either being a sign. */
  function checkText(node) {
    const range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    for (const parent of lineage(node.parentElement)) {
      const { overflow, textOverflow, position } = getComputedStyle(parent);
      if (scrolls(parent) || textOverflow === 'ellipsis') return [];
      const bounds = overflow !== 'visible' || parent.matches('button, .float, header, footer');
      if (bounds && !isWithin(box, parent.getBoundingClientRect()))
        complain(parent, 'cuts off text');
      if (position === 'fixed') break;
    }
    return [{ node, box }];
  }

  function isWithin(inner, outer) {
    const slack = 2;
    return (
      inner.left > outer.left - slack &&
      inner.right < outer.right + slack &&
      inner.top > outer.top - slack &&
      inner.bottom < outer.bottom + slack
    );
  }

  function overlap(a, b) {
    const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return width > 1 && height > 3;
  }

  function checkBarsText(texts) {
    const inBars = texts.filter(({ node }) => node.parentElement.closest('header, footer'));
    for (const [at, { node, box }] of inBars.entries()) {
      const other = inBars.slice(at + 1).find((text) => overlap(box, text.box));
      if (other) faults.push(`“${node.data}” runs into “${other.node.data}”`);
    }
  }

  function isSignposted(scroller) {
    const hasChevron = getComputedStyle(scroller, '::after').position === 'sticky';
    const hasGlow = getComputedStyle(scroller).backgroundAttachment.includes('local');
    const scrollsSideways = scroller.scrollWidth > scroller.clientWidth + 1;
    return hasGlow || (hasChevron && !scrollsSideways);
  }

  /** The height of the tallest box on the canvas, half as wide as that, with nothing over it. */
  function freeHeight() {
    const canvas = document.querySelector('main [role=img]').getBoundingClientRect();
    const covers = shown('main :is(.float, .toolbar, .cells-zoom, .battle-pad, .button)')
      .filter((node) => !node.closest('.battle-ending, .panel'))
      .map((node) => node.getBoundingClientRect());
    const [left, right] = [canvas.left + canvas.width / 4, canvas.right - canvas.width / 4];
    const column = { left, right, top: canvas.top, bottom: canvas.bottom };
    const inTheWay = covers.filter((box) => overlap(box, column)).sort((a, b) => a.top - b.top);
    let [tallest, from] = [0, canvas.top];
    for (const box of [...inTheWay, { top: canvas.bottom, bottom: canvas.bottom }]) {
      tallest = Math.max(tallest, box.top - from);
      from = Math.max(from, box.bottom);
    }
    return tallest;
  }

  const scrollers = shown('*').filter(scrolls);
  const offsets = scrollers.map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  for (const scroller of scrollers) {
    if (!isSignposted(scroller)) complain(scroller, 'scrolls without a sign');
  }
  const texts = shown('*').flatMap((node) =>
    [...node.childNodes].filter((child) => child instanceof Text && child.data.trim() !== ''),
  );
  checkBarsText(texts.flatMap(checkText));
  shown('select').forEach(checkChoices);
  shown(CONTROLS)
    .filter((control) => !control.closest('[inert]'))
    .forEach(checkControl);
  scrollers.forEach((scroller, at) => scroller.scrollTo(...offsets[at]));

  const share = top ? 1 : freeHeight() / innerHeight;
  if (share < leastShare) faults.push(`The world has ${(100 * share).toFixed(1)}% of the height`);
  return [...new Set(faults)];
}

/** Runs in the page, and lists Chinese that is too small, or a short name that takes two lines. */
export function findChineseFaults() {
  const SMALLEST_PX = 12;
  const NAME = /^\p{sc=Han}{2,7}$/u;
  const faults = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!/\p{sc=Han}/u.test(data) || !parentElement.checkVisibility()) continue;
    const { fontSize, clipPath } = getComputedStyle(parentElement);
    if (clipPath !== 'none') continue;
    if (parseFloat(fontSize) < SMALLEST_PX) faults.push(`“${data}” is set in ${fontSize}`);
    const range = new Range();
    range.selectNode(walker.currentNode);
    const lines = new Set(Array.from(range.getClientRects(), ({ top }) => top));
    if (NAME.test(data) && lines.size > 1) faults.push(`“${data}” is broken`);
  }
  return faults;
}
