import type { Phrase } from '../phrase.ts';

/** The library's errors. */
export const library = {
  'argument.wrong': (place: string, expected: string, found: Phrase) =>
    `${place}: expected ${expected}, found ${found}`,
  'argument.unknownField': (place: string, fields: string) =>
    `${place}: there is no such field in ${fields}`,
  'argument.missingField': (place: string, fields: string) =>
    `${place}: this field is missing; expected ${fields}`,
  'argument.textForScene':
    "scene: expected a scene, found a file's contents. Use readScene(text).scene, or World.load for a saved session",
  'argument.sessionFile': 'bytes: the file',

  'expected.array': 'an array',
  'expected.shortArray': (most: number) => `an array of at most ${most}`,
  'expected.side': (most: number) => `a number above 0 and up to ${most}`,
  'expected.amount': 'a finite number of 0 or more',
  'expected.finite': 'a finite number',
  'expected.number': (least: number, most: number) => `a number from ${least} to ${most}`,
  'expected.whole': (least: number, most: number) =>
    most === Number.MAX_SAFE_INTEGER
      ? `a whole number of ${least} or more`
      : `a whole number from ${least} to ${most}`,
  'expected.oneOf': (names: string[]) => `one of ${names.join(', ')}`,
  'expected.noQuery': 'no query in a scene with no cells',
  'expected.tolerance': '{ percent } or { absolute }, with a number of 0 or more',
  'expected.bytes': "a file's bytes in a Uint8Array",
  'expected.stringOrBytes': 'a string or a Uint8Array',
  'expected.string': 'a string',

  'found.text': (text: string) => `the text ${text}`,
  'found.nothing': 'nothing',
  'found.array': (length: number) => `an array of ${length}`,
  'found.type': (type: string) => `${/^[AEIO]/.test(type) ? 'an' : 'a'} ${type}`,

  'world.otherKind': (kind: string) => `bytes: the file is a session of ${kind}, and not of cells.`,
  'world.tooManyIds': (given: number, most: number) =>
    `This world has given out ${given} ids, and columns() lists at most ${most}. Use compactColumns(), which leaves out removed ones.`,
  'world.disposed': 'This world has been disposed of, and cannot be used.',
  'world.noSuchCell': (id: number) => `There is no cell ${id}`,
};
