/** The built command in Chinese: people meet no English, and programs meet no difference. */
import * as fs from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterEach, expect, test } from 'vitest';
import { PATTERN_NAMES } from '#shared/cells/patterns/recipe.ts';
import { DEFAULT_RULE, INDEX_NAMES } from '#shared/cells/scene.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { TESTS } from '#worker/cells/judge/topics.ts';
import { speak } from './conventions/language.ts';
import { problemPackage, writePackage } from './judge/problem-package/problem-package.ts';
import { builtInTests } from './judge/test-case.ts';
import { STATUSES } from './judge/unmarkable.ts';
import { COMMAND_NAMES, createProgram } from './program.ts';
import { IS_WINDOWS } from './testing/files.ts';
import { PAIR, PAIR_ANSWERS } from './testing/pair.ts';
import { rgby, scratchFolder, startRgby } from './testing/rgby.ts';

afterEach(() => speak('en'));

const NAMES = 'Sakai Blackboard Moodle Canvas DOMjudge Kattis legacy shell zip jar gbk utf-8 WxH';
const TYPED = new Set([
  ...['rgby', 'help', 'en', 'zh-CN', 'a-z', ...NAMES.split(' ')],
  ...[...COMMAND_NAMES, ...PATTERN_NAMES, ...INDEX_NAMES, ...STATUSES],
  ...MISTAKES.map(({ id }) => id),
  ...Object.values(TESTS).flat(),
]);

/** Passes over examples, options, file names, single letters, and capitals such as FILE and JSON. */
function englishIn(text) {
  const prose = text.replace(/^ {2}rgby .*|--[\w-]+|\w*\.[a-z]+/gm, '');
  const words = prose.match(/\b[a-z][a-z\d-]+/gi) ?? [];
  return [...new Set(words)].filter((word) => /[a-z]/.test(word) && !TYPED.has(word));
}

/** In the Chinese that the command uses, every character from U+3000 up is wide. */
const columnsOf = (line) => line.replace(/[\u3000-\uffff]/g, '..').length;

const WRONG = PAIR_ANSWERS.replace('4.0', '3.0');
const FILES = {
  'scene.txt': PAIR,
  'right.txt': PAIR_ANSWERS,
  'wrong.txt': WRONG,
  'short.txt': '4.0 1.5 y\n',
  '测试/一.in': PAIR,
  '测试/一.ans': PAIR_ANSWERS,
  'lingers.js': `console.log(${JSON.stringify(PAIR_ANSWERS)}); setTimeout(() => {}, 50_000);`,
  'saved.rgby': fs.readFileSync(join(import.meta.dirname, '../../samples/sessions/snake-1.rgby')),
};

function runner(files = FILES) {
  const cwd = scratchFolder(files);
  const run = (language, line, options) => {
    const words = line.split(' ').map((word) => (word === 'node' ? process.execPath : word));
    return rgby(['--lang', language, ...words], { cwd, ...options });
  };
  return { cwd, run, read: (path) => fs.readFileSync(join(cwd, path), 'utf8') };
}

test('every help is Chinese, and its descriptions wrap in one column', async () => {
  await speak('zh-CN');
  const program = await createProgram(COMMAND_NAMES);
  for (const command of [program, ...program.commands]) {
    let help = '';
    const writeOut = (text) => (help += text);
    command.configureOutput({ writeOut, getOutHelpWidth: () => 80 }).outputHelp();
    expect(englishIn(help), command.name()).toEqual([]);
    const lines = command.helpInformation().split('\n');
    expect(lines.filter((line) => columnsOf(line) > 80 || /^ +[，。；）]|（$/.test(line))).toEqual(
      [],
    );
    const starts = lines.flatMap((line) => /^ {2}(?:\S.*?)? {2,}(?=\S)/.exec(line) ?? []);
    expect(new Set(starts.map(columnsOf)).size, command.name()).toBe(1);
  }
});

test('errors and reports are Chinese, and tables line up', () => {
  const { run } = runner();
  const said = (line) => {
    const { stdout, stderr } = run('zh', line);
    expect(stdout + stderr, line).toMatch(/\p{Script=Han}/u);
    expect(englishIn(stdout + stderr), line).toEqual([]);
    return stdout;
  };
  for (const line of [
    ...['运行', 'run --thread 2', 'run --index 树', 'compare right.txt', 'run no.txt', 'run 测试'],
    ...['run right.txt', 'explain scene.txt --cell 0 --tick 45', 'replay saved.rgby'],
    ...['compare wrong.txt right.txt --scene scene.txt', 'snake --size 6x6'],
    'battle --roster scene.txt',
    'judge --tests 测试 -- node -p 0',
  ])
    said(line);
  for (const line of ['battle --runs 1', 'bench scene.txt --time-limit 1']) {
    const rows = said(line).match(/^\S+(?: {2,}\S+)+$/gm);
    expect(rows.length).toBeGreaterThan(3);
    expect(new Set(rows.map(columnsOf)).size, line).toBe(1);
  }
});

test.each([
  ['run scene.txt', '4.0 1.5 y'],
  ['run no.txt', ''],
  ['stats scene.txt --ticks 2', 'tick,'],
  ['explain scene.txt --cell 0 --tick 45 --json', '"stoppedBy"'],
  ['compare short.txt right.txt --json', '"fault"'],
  ['compare right.txt - --scene scene.txt --json', 'standard input'],
  ['judge --tests 测试 --json -- node lingers.js', '"remark"'],
  ['battle --runs 1 --json', '"name"'],
  ['battle --print-roster', '"name"'],
])('programs get the same from "rgby %s" in both languages', (line, sample) => {
  const { run } = runner();
  const [english, chinese] = ['en', 'zh'].map((language) => run(language, line, { input: WRONG }));
  expect(english.stdout).toContain(sample);
  expect([chinese.status, chinese.stdout]).toEqual([english.status, english.stdout]);
});

test.skipIf(IS_WINDOWS)(
  'a class that is marked again in Chinese keeps its data, and no English',
  () => {
    const { cwd, run, read } = runner({
      ...FILES,
      '作业/张三/run.sh': `printf '${WRONG}'; env | grep -v -e PWD -e RGBY_JUDGE_RUN | sort >>"$SEEN"`,
      '作业/李四/run.sh': "printf '\\0'; printf '\\1%.0s' $(seq 99)",
      '作业/安七/work.rar': 'Rar!',
    });
    const env = { ...process.env, SEEN: join(cwd, 'seen') };
    const [english, chinese] = ['en', 'zh'].map((language) => {
      fs.rmSync(env.SEEN, { force: true });
      const { stdout } = run(language, 'grade 作业 --out 成绩 --tests 测试 --no-sandbox --json', {
        env,
      });
      return {
        json: stdout.replace(/"time": [\d.]+/g, ''),
        csv: read('成绩/marks.csv').replace(/[\d.]+(?=,\p{Script=Han})/gu, ''),
        paths: fs.readdirSync(join(cwd, '成绩'), { recursive: true }).sort(),
        environment: read('seen'),
      };
    });
    expect(english.json).toContain('The output is not a text file');
    expect(chinese).toEqual(english);

    for (const name of ['张三', '李四', '安七']) {
      const feedback = read(`成绩/feedback/${name}.txt`);
      expect([feedback[0], ...englishIn(feedback)]).toEqual(['\ufeff']);
    }
    const report = read('成绩/report.html');
    expect(report).toContain('<html lang="zh-CN">');
    expect(englishIn(report.replace(/<style>[^]*<\/style>|<[^>]*>/g, ' '))).toEqual([]);
    expect(report).toMatch(/id="all-students".*安七.*李四.*张三/);
    const sheet = unzipSync(fs.readFileSync(join(cwd, '成绩/marks.xlsx')));
    expect(Buffer.from(sheet['xl/sharedStrings.xml']).toString()).toMatch(/remarks.*不是文本文件/);
  },
);

test('a package in Chinese has the same data, and a statement with the same numbers', async () => {
  const tests = await builtInTests({ ...createExam(DEFAULT_RULE, 7), crowds: [] });
  const settings = { seed: 7, rule: DEFAULT_RULE, uuid: 'the same' };
  const [english, chinese] = ['en', 'zh-CN'].map((each) => problemPackage(tests, settings, each));
  const changed = [...chinese.keys()].filter((path) => chinese.get(path) !== english.get(path));
  expect(changed).toEqual(['problem.yaml', 'problem_statement/problem.zh.tex', 'problem.txt']);
  expect(chinese.get('problem.yaml')).toContain('\nname: 细胞模拟\n');

  const text = chinese.get('problem.txt');
  const numbersIn = (statement) => new Set(statement.match(/\d+(\.\d+)?/g));
  expect(numbersIn(text)).toEqual(numbersIn(`${english.get('problem.txt')} 2`));
  expect(text).not.toMatch(/[\\${}%~]/);
  const code = 'along across sign size travel min reach side abs ahead gap sqrt dx max dy';
  expect(englishIn(text.replace('1e-9', '')).join(' ')).toBe(`${code} seen own prev floor`);

  const folder = scratchFolder();
  for (const files of [english, chinese]) expect(await writePackage(folder, files)).toEqual([]);
  expect(fs.readdirSync(join(folder, 'problem_statement'))).toEqual(['problem.zh.tex']);
});

test("the system's locale chooses the command's language, and only --lang the page's", async () => {
  const env = { ...process.env, LANGUAGE: '', LC_ALL: 'zh_CN.UTF-8' };
  const serve = (...words) => startRgby(['serve', '--port', '0', '--no-open', ...words], { env });
  const [plain, named] = [serve(), serve('--lang', 'en')];
  expect(await plain.firstLine('stdout')).toMatch(/\/$/);
  expect(await plain.firstLine('stderr')).toMatch(/\p{Script=Han}/u);
  expect(await named.firstLine('stdout')).toMatch(/\/\?lang=en$/);
  expect(await named.firstLine('stderr')).toContain('serving the page');
});
