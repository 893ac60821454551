import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kindOfFile } from './file-kind.ts';
import { anyForm, anyScene, saveRows, sceneRows } from './testing/forms.ts';

test.each([
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'bitmap'],
  ['\xff\xd8\xff\xe0\0\x10JFIF', 'bitmap'],
  ['BM\x46\0\0\0\0\0\0\0', 'bitmap'],
  ['<?xml version="1.0"?>\n<!-- A logo -->\n<!DOCTYPE svg>\n<svg\n>', 'svg'],
  ['BMX track\n10 10\n0\n', 'scene'],
  ['<!DOCTYPE html><html><svg></svg></html>', 'markup'],
  ['10 10\n0\n# as in <svg >', 'scene'],
  ['<!-- <svg> --><html>', 'prose'],
  ['<!-- never closed <svg>', 'prose'],
  ['<svgs>', 'prose'],
  ['\x89RGBY\r\n\x1a\x02', 'session'],
  ['\xef\xbf\xbdRGBY\r\n\x1a\x02', 'session'],
  ['{ "field": { "x": 1, "y": 2, "colour": "red" } }', 'roster'],
  ['[[1.5, 2, "r"]]', 'answers'],
  ['', 'empty'],
])('a file that begins %j is: %s', (content, kind) => {
  expect(kindOfFile(Buffer.from(content, 'latin1'))).toBe(kind);
});

test('every form of a scene is known for one', () => {
  const property = fc.property(anyScene, anyForm, (saved, form) => {
    expect(kindOfFile(saveRows(sceneRows(saved, form), form))).toBe('scene');
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['9.5 6.5', false],
  ['9 6/2/1 2 r/1 2 3 4 g/1/0 0', false],
  ['9 6/2/1 2/3 4 r/5 6/1 1 g', false],
  ['9.5 6.5/2/1.5 2.5 3 r/1.5 2.5 3 g', false],
  ['9 0/1/1.5 2.5 3 4 r/2/0.5 0/1 0', false],
  ['Cell 0: 1.5 2.5 r/9 6/1/1 2 3 4 r', false],
  ['9.5 six/2/1.5 2.5 r/1.5 2.5 3 4 g/1/0 0', false],
  ['1.5 2.5/3.0 4.5', true],
  ['NaN NaN r', true],
  ['9 6/2/1.5 2.5 r/3.5 4.5 g', true],
  ['2/1 2 r/3 4 g', true],
  ['7 cells read/1 2 r/3 4 g', true],
])('whether "%s" is answers, and not even a faulty scene, is %s', (text, isAnswers) => {
  expect(kindOfFile(Buffer.from(text.replaceAll('/', '\n'))) === 'answers').toBe(isAnswers);
});

test.each(
  Object.entries({
    'markup in a comment': '<!-- By <a@example.org>, from <b>Ann’s</b> -->\n<svg>',
    'a long comment': `<!--${'licence '.repeat(50_000)}--><svg>`,
    'markup in an entity': `<!DOCTYPE svg [ <!-- it's --> <!ENTITY dot "<circle r='1'/>"> ]><svg>`,
    'a style sheet': '<?xml version="1.0"?><?xml-stylesheet href="a>b.css"?><svg/>',
    'a prefix': '<s:svg xmlns:s="http://www.w3.org/2000/svg">',
    'a byte-order mark': '\ufeff<svg>',
    'UTF-16': Buffer.from('\ufeff<svg>', 'utf16le'),
    'an unknown encoding': '<?xml version="1.0" encoding="x-none"?><svg>',
  }),
)('an SVG with %s is known for one', (_, content) => {
  expect(kindOfFile(Buffer.from(content))).toBe('svg');
});
