import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { InputError } from './input-error.ts';
import { MAX_LINK_CONTENT_BYTES } from './limits.ts';
import { packLinkContent, unpackLinkContent } from './link.ts';
import { Random } from './random.ts';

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
