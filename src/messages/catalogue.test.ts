import { Linter } from 'eslint';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { describe, expect, test } from 'vitest';
import { noSentences } from '../../scripts/no-sentences.js';
import { english } from './en/catalogue.ts';
import { message } from './message.ts';
import { isMessage, say, sayMessage } from './say.ts';
import { chinese } from './zh/catalogue.ts';

const SOURCE = join(import.meta.dirname, '..');

function textOf(folder, isWanted) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts') && isWanted(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join('');
}

test('a message within a message is worded too, also after a trip to another thread', () => {
  const sent = message('common.in', 'a.txt', message('world.noSuchCell', 5));
  expect(sayMessage(structuredClone(sent))).toBe('a.txt: There is no cell 5');
});

test("a user's text is never taken for a code", () => {
  expect(say('common.verbatim', 'common.cancel')).toBe('common.cancel');
});

test('a stored message whose code has gone is no longer a message', () => {
  expect(isMessage({ code: 'common.cancel', values: [] })).toBe(true);
  expect(isMessage({ code: 'common.gone', values: [] })).toBe(false);
});

test('no code stands in two areas, where one would hide the other', () => {
  const entries = textOf(join(import.meta.dirname, 'en'), () => true);
  const codes = Array.from(entries.matchAll(/^ {2}'([\w-]+\.[^']+)':/gm), ([, code]) => code);
  expect(codes.sort()).toEqual(Object.keys(english).sort());
});

test('every entry is used', () => {
  const source = textOf(SOURCE, (file) => !/^messages|testing|\.test\./.test(file));
  // A code may be made from an id, as in `tool.${id}`.
  const made = Array.from(source.matchAll(/`(\w+\.[\w.]*\$\{.+?)`/g), ([, template]) => {
    const parts = template.split(/\$\{.+?\}/).map((part) => part.replace(/\W/g, '\\$&'));
    return new RegExp(`^${parts.join('[^.]+')}$`);
  });
  const html = readFileSync(join(SOURCE, '../index.html'), 'utf8');
  const isUsed = (code) =>
    source.includes(`'${code}'`) ||
    html.includes(`{{${code}}}`) ||
    html.includes(`'${code}'`) ||
    made.some((form) => form.test(code));
  expect(Object.keys(english).filter((code) => !isUsed(code))).toEqual([]);
});

/**
 * The text in a language's source, by the code of its entry. Text in an area's tables and helper
 * functions goes under the name of its file.
 */
function textsIn(language) {
  const texts = new Map();
  const folder = join(import.meta.dirname, language);
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.ts'))) {
    let owner = file;
    const add = (text) => texts.set(owner, `${texts.get(owner) ?? ''}${text}\n`);
    new Visitor({
      Property: ({ key }) => key.value in english && (owner = key.value),
      'Property:exit': ({ key }) => key.value === owner && (owner = file),
      Literal: ({ value }) => typeof value === 'string' && !(value in english) && add(value),
      TemplateElement: ({ value }) => add(value.cooked),
    }).visit(parseSync(file, readFileSync(join(folder, file), 'utf8')).program);
  }
  return texts;
}

describe('the Chinese catalogue', () => {
  const [original, translated] = ['en', 'zh'].map(textsIn);
  const codes = Object.keys(english);

  test.each([
    ['placeholders', /\{\d\}/g],
    ['options', /--[a-z][a-z-]*/g],
    ['commands', /rgby (?:run|explain|compare|judge|grade|tests|generate|serve|replay|export)\b/g],
    ['kinds of file', /\.(?:rgby|json|csv|txt|html|in|ans|out|sh)\b/g],
    ['formulas and rules', /\w+(?: [+*<>]=? \w+)+|\d+(?:e-|-|\/)\d[\d-]*/g],
  ])('names the same %s as the English', (_, form) => {
    const named = (text = '') => [...new Set(text.match(form))].sort();
    for (const [owner, text] of translated) {
      expect.soft(named(text), owner).toEqual(named(original.get(owner)));
    }
  });

  test("takes every value that the English takes, but for a plural's count and a library's English", () => {
    const takesFewer = (code) =>
      typeof english[code] === 'function' && chinese[code].length < english[code].length;
    expect(codes.filter(takesFewer)).toEqual(['help.examples', 'zip.refused']);
  });

  test('leaves nothing in English', () => {
    const hasWord = (text = '') => /\b(?!rgby)[A-Z]?[a-z]{3,}\b/.test(text);
    const hasProse = (text) => /\b(?:the|is|are|was|of|and|or|not|with|your?) /i.test(text);
    const untranslated = codes.filter(
      (code) => hasWord(original.get(code)) && !/\p{sc=Han}/u.test(translated.get(code) ?? ''),
    );
    // Their only words are an option of `toLocaleString`, a command, and the names of systems.
    expect(untranslated).toEqual([
      'cellView.compact',
      'tester.usualCommand',
      'tester.shell.cmd',
      'tester.shell.unix',
    ]);
    expect([...translated].filter(([, text]) => hasProse(text))).toEqual([]);
  });
});

test.each([
  ["const f = () => alert('The file is empty.');", 'sentence'],
  ['const f = (count) => `${count} cells`;', 'sentence'],
  ["const f = () => button({ label: 'Share' });", 'sentence'],
  ["const f = (text) => text === 'It is too late.';", 'sentence'],
  ["const LABEL = say('common.cancel');", 'tooEarly'],
  ["const f = () => say('common.cancel');", undefined],
  ["const f = (event) => event.key === 'Escape';", undefined],
  ["const f = () => element('p', { class: 'muted small' });", undefined],
  ["const f = () => new Error('This is a bug.');", undefined],
])('ESLint on %s', (code, fault) => {
  const config = {
    plugins: { rgby: { rules: { noSentences } } },
    rules: { 'rgby/noSentences': 2 },
  };
  expect(new Linter().verify(code, config)[0]?.messageId).toBe(fault);
});
