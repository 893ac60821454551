import { afterEach, expect, test } from 'vitest';
import { speak, spokenLanguage, systemLanguage, takeLanguage } from './language.ts';

afterEach(() => speak('en'));

test.each([
  [{ LANG: 'zh_CN.UTF-8' }, 'zh-CN'],
  [{ LANG: 'de_DE.UTF-8' }, 'en'],
  [{ LANG: 'zh_CN.UTF-8', LC_MESSAGES: 'en_GB.UTF-8' }, 'en'],
  [{ LC_MESSAGES: 'en_GB.UTF-8', LC_ALL: 'zh_SG.utf8' }, 'zh-CN'],
  [{ LANG: 'zh_CN.UTF-8', LC_ALL: '', LANGUAGE: '' }, 'zh-CN'],
  [{ LANG: 'en_US.UTF-8', LANGUAGE: 'fr:zh_CN:en' }, 'zh-CN'],
  [{ LANG: 'zh_CN.UTF-8', LANGUAGE: 'en' }, 'en'],
  [{ LC_ALL: 'C', LANGUAGE: 'zh_CN' }, 'en'],
  [{ LANG: 'zh_CN.GBK' }, 'en'],
])('a system with %j speaks %s', (env, language) => {
  expect(systemLanguage(env)).toBe(language);
});

test.each([
  ['--lang zh run a', 'run a', 'zh-CN'],
  ['run a --lang=zh_CN.UTF-8', 'run a', 'zh-CN'],
  ['--terminal --lang zh-CN brute', '--terminal brute', 'zh-CN'],
  ['--lang zh run --lang en', 'run', 'en'],
  ['judge -- prog --lang zh', 'judge -- prog --lang zh', 'en'],
  ['grade --args --lang=c --lang zh', 'grade --args --lang=c', 'zh-CN'],
])('"rgby %s" runs "%s" in %s', async (line, rest, language) => {
  expect((await takeLanguage(line.split(' '))).join(' ')).toBe(rest);
  expect(spokenLanguage()).toBe(language);
});

test.each([
  ['run --lang fr', "argument 'fr' is invalid. Allowed choices are en, zh-CN."],
  ['run --lang=', "argument '' is invalid"],
  ['run --lang', "option '--lang <LANG>' argument missing"],
])('"rgby %s" is refused', async (line, words) => {
  await expect(takeLanguage(line.split(' '))).rejects.toThrow(words);
});
