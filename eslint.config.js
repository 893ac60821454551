import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**'];

/** Code whose results must be the same bits on every JavaScript engine. */
const DETERMINISTIC = [
  'src/worker/{cells,battle,snake}/**',
  'src/shared/cells/**',
  'src/shared/geometry/**',
  'src/shared/*random*',
];

const ENGINE_DEPENDENT_MATHS =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow hypot cbrt random';

const from = (folders) => `(^|/)(${folders})/`;

function forbidImports(files, regex, message) {
  const rules = { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] };
  return { files, ignores: TESTS, rules };
}

export default defineConfig(
  { ignores: ['dist', 'build', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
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

  forbidImports(
    ['src/shared/**'],
    `${from('worker|ui|cli')}|^node:`,
    'src/shared runs on every host and imports nothing from the other folders.',
  ),
  forbidImports(
    ['src/ui/**'],
    `${from('worker|cli')}|^node:`,
    'The page reaches the worker only through the protocol in src/shared.',
  ),
  forbidImports(
    ['src/worker/**'],
    `${from('ui|cli')}|^node:`,
    'src/worker runs in browsers and in Node, and knows neither the page nor the command line.',
  ),
  forbidImports(
    ['src/worker/runtime/**'],
    `${from('ui|cli|worlds|cells')}|^node:`,
    'The runtime and the spatial indexes know no particular world.',
  ),
  forbidImports(
    ['src/worker/{cells,battle,snake}/**'],
    `${from('ui|cli')}|^node:|^comlink`,
    'A world knows nothing of its host.',
  ),
  forbidImports(['src/cli/**', 'src/*.ts'], from('ui'), 'Node has no page.'),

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
