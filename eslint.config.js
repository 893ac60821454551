import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import typescript from 'typescript-eslint';
import { noSentences } from './scripts/no-sentences.js';

const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**'];

/** Found from the folders, so that a new world is held to the same rules. */
const WORLD_NAMES = readdirSync(new URL('src/worker', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['runtime', 'threads'].includes(entry.name))
  .map(({ name }) => name);
const WORLDS = WORLD_NAMES.join('|');

/** All that a tick or an edit can reach: its results must be the same bits on every engine. */
const DETERMINISTIC = [
  'src/shared',
  'src/worker/runtime',
  ...WORLD_NAMES.map((name) => `src/worker/${name}`),
].map((folder) => `${folder}/**`);

const ENGINE_DEPENDENT_MATHS =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow hypot cbrt random';

/** A relative import that climbs three folders, or leaves its side of the source. */
const CLIMBING = {
  regex: '^(\\.\\./){3}|^(\\.\\./)+(src/)?(messages|shared|worker|ui|cli|library)/',
  message: 'Say where it goes: #shared/..., #worker/..., #ui/..., #cli/... or #library/...',
};

function forbidImports(files, regex, message) {
  const patterns = [{ regex, message }, CLIMBING];
  return { files, ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

/** A path into one of these folders, whether by `#` or relative. */
const into = (folders) => `(^#|/)(${folders})/`;

/** The page may start a worker's script, but not import from it. */
const WORKER_CODE = '^#worker/(?!.*\\?worker&inline$)';

export default defineConfig(
  { ignores: ['dist', 'build', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      'no-restricted-imports': ['error', { patterns: [CLIMBING] }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-condition': [
        'error',
        { allowConstantLoopConditions: 'only-allowed-literals' },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
    },
  },
  {
    files: [...TESTS, '**/*.js'],
    extends: [typescript.configs.disableTypeChecked],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  {
    // AssemblyScript works addresses out at compile time, and exports them as an enum's members.
    files: ['src/worker/cells/kernel/memory-map.ts'],
    rules: { '@typescript-eslint/prefer-literal-enum-member': 'off' },
  },
  {
    // In AssemblyScript a type parameter picks the instructions, whatever the signature.
    files: ['src/worker/cells/kernel/rules.ts'],
    rules: { '@typescript-eslint/no-unnecessary-type-parameters': 'off' },
  },

  {
    files: ['src/**'],
    ignores: [...TESTS, 'src/messages/**'],
    plugins: { rgby: { rules: { 'no-sentences': noSentences } } },
    rules: { 'rgby/no-sentences': 'error' },
  },
  {
    files: ['src/{shared,worker}/**'],
    ignores: [...TESTS, 'src/shared/input-error.ts'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          name: '#messages/say.ts',
          message: 'Return a message. The page or the command words it.',
        },
      ],
    },
  },

  forbidImports(['src/messages/**'], '^[^.]', 'Every folder imports this one, so it imports none.'),
  forbidImports(
    ['src/shared/**'],
    `${into('worker|ui|cli|library')}|^node:`,
    'src/shared runs on every host and imports only src/messages.',
  ),
  forbidImports(
    ['src/ui/**'],
    `${WORKER_CODE}|${into('cli|library')}|^node:`,
    'The page reaches the worker only through the protocol in src/shared.',
  ),
  forbidImports(
    ['src/ui/{page,opening,autosave,shell,connection,kit}/**'],
    `${WORKER_CODE}|${into(`cli|${WORLDS}`)}(?!files/file-kind)|^node:`,
    'The shell knows no particular world, and reaches the worker only through the protocol.',
  ),
  forbidImports(
    ['src/worker/**'],
    `${into('ui|cli|library')}|^node:`,
    'src/worker runs in browsers and in Node, and knows neither the page nor the command line.',
  ),
  forbidImports(
    ['src/worker/runtime/**'],
    `${into(`ui|cli|${WORLDS}`)}|^node:`,
    'The runtime knows no particular world or host.',
  ),
  forbidImports(
    ['src/worker/threads/**'],
    `${into(`ui|cli|runtime|${WORLDS}`)}|^node:`,
    'The pool knows neither the runtime nor any world, and only threads/node knows Node.',
  ),
  forbidImports(
    ['src/worker/threads/node/**'],
    into(`ui|cli|runtime|${WORLDS}`),
    'The pool serves the command and the library alike, and knows no particular world.',
  ),
  ...WORLD_NAMES.map((name) => {
    const others = WORLD_NAMES.filter((other) => other !== name).join('|');
    return forbidImports(
      [`src/worker/${name}/**`],
      `${into(`ui|cli|browser|node|${others}`)}|^node:|^comlink`,
      'A world knows nothing of its host, or of other worlds.',
    );
  }),
  forbidImports(
    ['src/worker/cells/kernel/tree/**'],
    '^#|^\\.\\./(?!memory-map$)',
    'The indexes know boxes and counts, and nothing of the rules.',
  ),
  forbidImports(['src/cli/**'], into('ui'), 'Node has no page.'),
  forbidImports(['src/library/**', 'src/*.ts'], into('ui|cli'), 'The library runs on any host.'),

  {
    files: DETERMINISTIC,
    ignores: TESTS,
    rules: {
      'no-restricted-properties': [
        'error',
        ...ENGINE_DEPENDENT_MATHS.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: 'Engines agree only on + - * /, sqrt and rounding.',
        })),
      ],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'crypto', 'setTimeout', 'setInterval'].map((name) => ({
          name,
          message: 'A simulation has no clock and no entropy of its own.',
        })),
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: "BinaryExpression[operator='**'][left.value!=2], [operator='**=']",
          message: '** is Math.pow, which differs between engines except for powers of two.',
        },
      ],
    },
  },
);
