import { expect, test } from 'vitest';
import { decodeXml, imageTypeOf } from './image-type.ts';

test.each([
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'image/png'],
  ['\xff\xd8\xff\xe0\0\x10JFIF', 'image/jpeg'],
  ['BM\x46\0\0\0\0\0\0\0', 'image/bmp'],
  ['<?xml version="1.0"?>\n<!-- A logo -->\n<!DOCTYPE svg>\n<svg\n>', 'image/svg+xml'],
  ['BMX track\n10 10\n0\n', undefined],
  ['<!DOCTYPE html><html><svg></svg></html>', undefined],
  ['10 10\n0\n# as in <svg >', undefined],
  ['<!-- <svg> --><html>', undefined],
  ['<!-- never closed <svg>', undefined],
  ['<svgs>', undefined],
  ['', undefined],
])('a file that begins %j has the image type %s', (content, type) => {
  expect(imageTypeOf(new Uint8Array(Buffer.from(content, 'latin1')))).toBe(type);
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
  expect(imageTypeOf(new Uint8Array(Buffer.from(content)))).toBe('image/svg+xml');
});

test.each([
  ['iso-8859-1', 'latin1'],
  ['UTF-8', 'utf8'],
  ['UTF-16', 'utf16le'],
  ['UTF-16', 'utf8'],
])('XML that declares %s, and is in %s, keeps its accents', (declared, encoding) => {
  const text = `<?xml version="1.0" encoding="${declared}"?><svg>café</svg>`;
  const mark = encoding === 'utf16le' ? '\ufeff' : '';
  expect(decodeXml(Buffer.from(mark + text, encoding))).toBe(text);
});
