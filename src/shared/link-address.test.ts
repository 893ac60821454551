import { describe, expect, test } from 'vitest';
import {
  checkedAddress,
  findLink,
  joinAddress,
  namesWorld,
  requireWhole,
  splitAddress,
} from './link-address.ts';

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
