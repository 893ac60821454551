/**
 * What users' programs and scripts rely on. Adding to these lists is a decision to keep the new
 * thing for good; taking anything away, or renaming it, breaks a promise.
 */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COMMAND_NAMES, createProgram } from './cli/program.ts';
import { PAIR, PAIR_ANSWERS, PAIR_TEST } from './cli/testing/pair.ts';
import { RGBY, rgby, scratchFolder } from './cli/testing/rgby.ts';
import * as library from './index.ts';

test("the library's exports, and the members of its classes", () => {
  const members = (value) =>
    Object.getOwnPropertyNames(value.prototype)
      .filter((name) => name !== 'constructor')
      .sort()
      .join(' ');
  const surface = Object.entries(library).map(([name, value]) =>
    `${name} ${members(value)}`.trim(),
  );
  const statics = Object.getOwnPropertyNames(library.World).filter((name) => !(name in Function));
  expect(statics).toEqual(['load']);
  expect(library.World.prototype[Symbol.dispose]).toBeTypeOf('function');
  expect(surface.sort()).toMatchInlineSnapshot(`
    [
      "Hitbox contains height location lockLocation max min overlaps sweep toJSON width x y",
      "InputError",
      "Location add center copy distance equals equalsCenter isInMap moveToward multiply onChange pixelX pixelY round set setX setY subtract toVector zero",
      "Vector add angle copy divide length multiply negate normalize rotate set subtract toLocation",
      "World add cell columns compactColumns count dispose explain height ids period populations remove rule save seenBy step threads tick toScene update width",
      "answerQueries",
      "compareAnswers",
      "generateScene",
      "readAnswers",
      "readScene",
      "writeAnswers",
      "writeScene",
    ]
  `);
});

test("the library's types, and the manual's word on every export", () => {
  const text = (path) => readFileSync(`${import.meta.dirname}/${path}`, 'utf8');
  const types = /export type \{([^}]*)\}/.exec(text('index.ts'))[1].match(/\w+/g);
  expect(types.join(' ')).toBe(
    'Answer Cell Colour Columns CompactColumns Explanation Pattern Query Rule Scene Tolerance WorldOptions',
  );
  const members = Object.getOwnPropertyNames(library.World.prototype).slice(1);
  const manual = text('../docs/library.md');
  const names = [...types, ...Object.keys(library), ...members];
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(manual))).toEqual([]);
});

describe('the commands', async () => {
  const { commands } = await createProgram(COMMAND_NAMES);

  test('their arguments and flags', () => {
    const usage = (command) => [
      command.name(),
      ...command.registeredArguments.map((each) =>
        each.required ? each.name() : `[${each.name()}]`,
      ),
      ...command.options.map((option) => option.flags),
    ];
    expect(commands.map((command) => usage(command).join(' '))).toMatchInlineSnapshot(`
      [
        "run [FILE] --rule <RULE> --threads <N> --index <KIND> --out <FILE> --realtime --show-rate --lang <LANG>",
        "compare ACTUAL EXPECTED --tolerance <AMOUNT> --scene <FILE> --rule <RULE> --json --lang <LANG>",
        "judge COMMAND --tests <DIR> --time-limit <SECONDS> --memory-limit <MB> --encoding <NAME> --tolerance <AMOUNT> --rule <RULE> --allow <ID,ID,...> --speed --json --seed <N> --sandbox --out <DIR> --lang <LANG>",
        "grade DOWNLOAD [COMMAND] --out <DIR> --with <FILE> --args <WORDS> --tests <DIR> --time-limit <SECONDS> --memory-limit <MB> --encoding <NAME> --tolerance <AMOUNT> --rule <RULE> --allow <ID,ID,...> --speed --json --seed <N> --jobs <N> --no-sandbox --lang <LANG>",
        "tests DIR --seed <N> --rule <RULE> --lang <LANG>",
        "explain FILE --cell <ID> --tick <T> --rule <RULE> --json --lang <LANG>",
        "stats FILE --ticks <N> --every <K> --rule <RULE> --threads <N> --out <FILE> --json --lang <LANG>",
        "generate [PATTERN] --cells <N> --density <PERCENT> --sight <RANGE> --seed <N> --queries <N> --out <FILE> --lang <LANG>",
        "bench [FILE] --cells <N,N,...> --time-limit <SECONDS> --json --lang <LANG>",
        "serve [FILE] --port <N> --no-open --lang <LANG>",
        "export [FILE] --out <FILE> --rule <RULE> --title <TEXT> --lang <LANG>",
        "replay FILE --json --lang <LANG>",
        "battle --runs <N> --seed <N> --threads <N> --stop-at <WINS> --roster <FILE> --shard <I/N> --merge <FILE...> --print-roster --json --lang <LANG>",
        "snake --runs <N> --size <WxH> --seed <N> --json --lang <LANG>",
      ]
    `);
  });

  test.each(commands.map((command) => [command.name(), command]))(
    '%s has an example in its help',
    (name, command) => {
      let help = '';
      command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
      expect(help).toMatch(new RegExp(`Examples?:\n  rgby ${name}`));
    },
  );

  /** The names in JSON data, with the first item standing for each list. */
  function fieldsOf(value) {
    if (Array.isArray(value)) return `[${fieldsOf(value[0])}]`;
    if (typeof value !== 'object' || value === null) return '';
    const fields = Object.entries(value).map(([name, inner]) => name + fieldsOf(inner));
    return `{${fields.sort().join(' ')}}`;
  }

  test('their JSON fields', () => {
    const cwd = scratchFolder({
      scene: PAIR,
      expected: PAIR_ANSWERS,
      empty: '',
      wrong: PAIR_ANSWERS.replace(/^\S+/, '99'),
      ...PAIR_TEST,
      'class/a/x': '',
    });
    const json = (name, ...words) => JSON.parse(rgby([name, '--json', ...words], { cwd }).stdout);
    const judging = ['--tests', 'tests', '--', process.execPath, RGBY, 'run'];
    const session = `${import.meta.dirname}/../samples/sessions/snake-1.rgby`;
    expect({
      compare: fieldsOf(json('compare', 'wrong', 'expected', '--scene', 'scene')),
      'compare, with a fault': fieldsOf(json('compare', 'empty', 'expected', '--scene', 'scene')),
      judge: fieldsOf(json('judge', ...judging)),
      grade: fieldsOf(json('grade', 'class', '--out', 'marked', '--no-sandbox', ...judging)),
      explain: fieldsOf(json('explain', 'scene', '--cell', '0', '--tick', '99')),
      stats: fieldsOf(json('stats', 'scene', '--ticks', '99')),
      bench: fieldsOf(json('bench', 'scene')),
      replay: fieldsOf(json('replay', session)),
      battle: fieldsOf(json('battle', '--runs', '2')),
      snake: fieldsOf(json('snake', '--size', '6x6')),
    }).toMatchInlineSnapshot(`
      {
        "battle": "{brothers demons draws rosterHash rulesVersion runs seed shard{count index totalRuns} ticks{longest shortest total} units[{count damage healing name side survivors}] version winRate{high low share}}",
        "bench": "{cells results[{cells estimatedFrom froze index threads ticks ticksPerSecond}]}",
        "compare": "{earliest{answer cell tick} mistakes[] total wrong}",
        "compare, with a fault": "{fault mistakes[] total wrong}",
        "explain": "{after{colour x y} before{colour x y} cell rule seen{blue[] green[] red[] yellow[]} stoppedBy{id kind} tick}",
        "grade": "{seed submissions[{id mistakes[] name passed remarks[] score status time topics[] total}]}",
        "judge": "{mistakes[] passed score tests[{name verdict}] topics[] total}",
        "replay": "{edits tick total world wrong}",
        "snake": "{runs steps wins}",
        "stats": "{blue green moved period periodFrom recoloured red tick yellow}",
      }
    `);
  });
});
