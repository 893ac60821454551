import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { InputError } from './input-error.ts';
import { MAX_LINK_CONTENT_BYTES } from './limits.ts';
import {
  checkedAddress,
  findLink,
  joinAddress,
  namesWorld,
  packLinkContent,
  requireWhole,
  splitAddress,
  unpackLinkContent,
} from './link.ts';
import { Random } from './random.ts';

const PACKED = 'v1.18.1a2cee2b.MzRQMDTgMuQyVTBVMFQwUijiAgA';
const RULE = '2-60-0-25';
const RECIPE = { pattern: 'random', seed: '7', version: '1', cells: '5000' };

/** Links are kept in lecture notes for years. These must always open. */
const CHECKED_SAMPLES = [
  [
    '?check=26e3661f&world=cells&title=random+7&rule=2-60-0-25&pattern=random&seed=7&version=1&cells=5000',
    { world: 'cells', title: 'random 7', rule: RULE, ...RECIPE },
    '',
  ],
  [
    `?check=74ff62f2&world=cells&rule=2-60-0-25#title=%3Cb%3ETom+%26amp%3B+%E6%9D%8E%3F%3C%2Fb%3E+%231.&${PACKED}`,
    { world: 'cells', title: '<b>Tom &amp; 李?</b> #1.', rule: RULE },
    PACKED,
  ],
];
const UNCHECKED_SAMPLES = [
  [
    '?world=cells&rule=2-60-0-25&pattern=random&seed=7&version=1&cells=5000',
    { world: 'cells', rule: RULE, ...RECIPE },
    '',
  ],
  [`?world=cells&rule=2-60-0-25#${PACKED}`, { world: 'cells', rule: RULE }, PACKED],
];

function read(link) {
  const address = splitAddress(`https://example.org/rgby/${link}`);
  requireWhole(address);
  return { ...Object.fromEntries(address.parameters), fragment: address.fragment };
}

describe.each([...CHECKED_SAMPLES, ...UNCHECKED_SAMPLES])('%s', (link, named, fragment) => {
  const world = { ...named, fragment };

  test.each(['&', '&amp;', '&amp;amp;', '&amp%3B', '&#038;'])('opens with %s for &', (written) => {
    expect(read(link.replaceAll('&', written))).toMatchObject(world);
  });

  test('takes more parameters, wherever they are put', () => {
    const more = 'embed&play&speed=2&utm_source=a.b&fbclid=Iw_0';
    const places = [
      `${link}&${more}`,
      `${link}?${more}`,
      link.replace(/#|$/, `&${more}$&`),
      link.replace('?', `?${more}&`),
    ];
    for (const longer of places) {
      expect(read(longer)).toMatchObject({ ...world, embed: '', play: '', speed: '2' });
      expect(read(joinAddress(splitAddress(longer)))).toEqual(read(longer));
    }
  });

  test.each([
    ['as it is', (text) => `https://example.org/rgby/${text}\n`],
    ['with no scheme', (text) => `example.org/rgby/${text}`],
    ['from a local host', (text) => ` localhost:4173/${text}`],
    ['wrapped', (text) => `https://example.org/${text}`.replace(/.{7}/g, '$&\r\n  ')],
    ['quoted in a mail', (text) => `> <http://example.org/${text}>`.replace(/.{30}/g, '$&\n> ')],
  ])('is found in a text, %s', (_, inText) => {
    expect(findLink(inText(link))).toEqual(splitAddress(link));
  });
});

describe.each(CHECKED_SAMPLES)('%s', (link, named, fragment) => {
  test('is written so', () => {
    expect(checkedAddress(named, fragment)).toBe(link);
  });

  test.each(['&', '&amp;'])('with %s, says so wherever it is cut off', (ampersand) => {
    const written = link.replaceAll('&', ampersand);
    for (let length = 1; length < written.length; length++) {
      const cut = written.slice(0, length);
      expect(namesWorld(splitAddress(cut)), cut).toBe(true);
      expect(() => read(cut), cut).toThrow(/cut off/);
    }
  });

  test('notices any change to what it says of the world', () => {
    for (let at = '?check='.length; at < link.length; at++) {
      expect(() => read(link.slice(0, at) + link.slice(at + 1)), `at ${at}`).toThrow(/damaged/);
    }
    expect(() => read(`${link}&seed=8`)).toThrow(/by hand/);
  });
});

test.each(['?wor', '?world=cells#', '?world=cells&', '?world=cells&pattern=loom&se'])(
  'the unchecked %s is seen to be cut off',
  (link) => expect(() => read(link)).toThrow(/cut off/),
);

test.each([
  '',
  '#',
  '?play',
  '?embed',
  '?world=cells',
  '?world=cells&play',
  '?world=snake&size=32x20&seed=7',
  '?sample=whirlpools&embed&play&',
  '?file=my+scene.txt&tool=recolour',
  '?rule=3-70-1-10',
])('the hand-written “%s” is read as any address is', (link) => {
  const { searchParams } = new URL(link, 'https://example.org/');
  expect(read(link)).toEqual({ ...Object.fromEntries(searchParams), fragment: '' });
});

test.each([
  '10 10\n1\n5 5 1 2 r\n',
  '# from example.org/?sample=four\n10 10\n0\n',
  '10 10 # from example.org/?sample=four\n0\n',
  'Is this a scene?',
])('the pasted %j is no link', (text) => {
  expect(findLink(text)).toBeUndefined();
});

test('any address of the page itself is a link, such as that of a served file', () => {
  const page = 'http://127.0.0.1:4173/';
  expect(findLink(`${page}?file=scene.txt`, page).parameters.get('file')).toBe('scene.txt');
});

test('a pasted link to something else is named', () => {
  expect(() => findLink('https://news.example/?title=Cells')).toThrow(/leads to news.example/);
});

const SCENE = '10 10\n1\n5 5 1 2 r\n';
/** Links are kept in lecture notes for years. This one must always open. */
const VERSION_1_SAMPLE = 'v1.18.1a2cee2b.MzRQMDTgMuQyVTBVMFQwUijiAgA';

test('a link of version 1 opens', () => {
  expect(new TextDecoder().decode(unpackLinkContent(VERSION_1_SAMPLE))).toBe(SCENE);
});

test('any content comes back from a link, which needs no escaping', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 2000 }), (content) => {
    const packed = packLinkContent(content);
    expect(encodeURIComponent(packed)).toBe(packed);
    expect(unpackLinkContent(packed)).toEqual(content);
  });
  fc.assert(property, { seed: 1 });
});

test('a link that is cut off anywhere says so', () => {
  for (let length = 0; length < VERSION_1_SAMPLE.length; length++) {
    expect(() => unpackLinkContent(VERSION_1_SAMPLE.slice(0, length))).toThrow(/cut off/);
  }
});

test('a changed character is refused, or changes nothing', () => {
  for (let at = 0; at < VERSION_1_SAMPLE.length; at++) {
    const changed = `${VERSION_1_SAMPLE.slice(0, at)}7${VERSION_1_SAMPLE.slice(at + 1)}`;
    let text = SCENE;
    try {
      text = new TextDecoder().decode(unpackLinkContent(changed));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(text).toBe(SCENE);
  }
});

test('a link from a newer version says so', () => {
  expect(() => unpackLinkContent('v2.anything at all')).toThrow(/newer version/);
});

test('a link that claims too much, or holds more than it claims, is refused', () => {
  const bomb = Buffer.from(deflateSync(new Uint8Array(8_000_000))).toString('base64url');
  expect(() => unpackLinkContent(`v1.8000000.0.${bomb}`)).toThrow(/more than a link can/);
  expect(() => unpackLinkContent(`v1.100.0.${bomb}`)).toThrow(/damaged/);
});

test('content that is too large for a link is refused when the link is made', () => {
  const random = Random.fromSeed(1);
  const noise = Uint8Array.from({ length: 50_000 }, () => random.below(256));
  expect(() => packLinkContent(noise)).toThrow(/too large for a link/);
  expect(() => packLinkContent(new Uint8Array(MAX_LINK_CONTENT_BYTES + 1))).toThrow(/too large/);
});
