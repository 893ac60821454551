/**
 * A made-up language, in which every letter that a catalogue wrote has a tilde under it, and a watch
 * for letters that have none. The page gets these functions as text, so each stands on its own.
 */

/** A value keeps its own letters, so that a word which is passed in from outside stands out too. */
export function madeUpFrom(catalogue) {
  const mark = (text) => text.replace(/\p{L}(?!\u0330)/gu, '$&\u0330');
  const textsIn = (value) =>
    typeof value === 'object' ? Object.values(value ?? {}).flatMap(textsIn) : [String(value)];
  const reword = (entry, values) =>
    textsIn(values).reduce(
      (text, own) => text.replaceAll(mark(own), () => own),
      mark(entry(...values)),
    );
  return Object.fromEntries(
    Object.entries(catalogue).map(([code, entry]) => [
      code,
      typeof entry === 'string' ? mark(entry) : (...values) => reword(entry, values),
    ]),
  );
}

/** Runs in the page. `window.takeTexts()` then gives all that was shown since, however briefly. */
export function watchTexts() {
  const ATTRIBUTES = [
    'aria-label',
    'aria-description',
    'aria-valuetext',
    'aria-roledescription',
    'title',
    'placeholder',
    'alt',
    'label',
    'data-hint',
    'data-deleted',
  ];
  /** What a user types, in any language, and the name of another language in its own words. */
  const VERBATIM = 'kbd, code, script, style, noscript, #cannot-start, body [lang]';
  const texts = new Set();

  function read(node) {
    const owner = node instanceof Element ? node : node.parentElement;
    if (!owner || owner.closest(VERBATIM)) return;
    if (node instanceof Text) texts.add(node.data);
    if (!(node instanceof Element)) return;
    for (const name of ATTRIBUTES) texts.add(node.getAttribute(name) ?? '');
    node.childNodes.forEach(read);
  }

  function readRule({ style, cssRules = [] }) {
    for (const [, text] of style?.getPropertyValue('content').matchAll(/"(.*?)"/g) ?? [])
      texts.add(text);
    [...cssRules].forEach(readRule);
  }

  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes, attributeName } of changes) {
      if (type === 'characterData' || attributeName) read(target);
      addedNodes.forEach(read);
    }
  });
  // Until it has loaded, the page is still as the build wrote it.
  addEventListener('DOMContentLoaded', () =>
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ATTRIBUTES,
    }),
  );
  addEventListener('invalid', ({ target }) => texts.add(target.validationMessage), true);

  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of ['fillText', 'strokeText']) {
      const draw = prototype[name];
      prototype[name] = function (text, ...place) {
        texts.add(String(text));
        draw.call(this, text, ...place);
      };
    }
  }

  window.takeTexts = () => {
    read(document.documentElement);
    [...document.styleSheets].forEach(readRule);
    // Unless it is hidden under a button, the browser labels it in its own language.
    for (const chooser of document.querySelectorAll('[type=file]')) {
      if (chooser.checkVisibility({ opacityProperty: true })) texts.add(chooser.outerHTML);
    }
    const taken = [...texts];
    texts.clear();
    return taken;
  };
}
