/** Lint rules: strict everywhere, with type information and the layer rule for the source. */
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './scripts/lint/layers.js';

export default defineConfig(
  globalIgnores(['dist', '.cache', '**/generated']),
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/**/*.ts', 'bench/**/*.ts', 'scripts/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeCheckedOnly],
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    plugins: { queenvg: { rules: { layers } } },
    rules: {
      'queenvg/layers': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreVoidReturningFunctions: true }],
      '@typescript-eslint/no-unnecessary-condition': [
        'error',
        { allowConstantLoopConditions: 'only-allowed-literals' },
      ],
    },
  },
  {
    // AssemblyScript. To TypeScript every one of its numeric types is `number`.
    files: ['src/kernels/device/**/*.ts', 'src/gpgpu-sim/device/**/*.ts', 'src/*/assembly/**/*.ts'],
    languageOptions: { parserOptions: { project: 'src/kernels/device/tsconfig.json' } },
    rules: {
      // Casts and type arguments choose the instruction here, so "fixing" them would corrupt a kernel.
      '@typescript-eslint/no-unnecessary-type-assertion': 'off',
      '@typescript-eslint/no-unnecessary-type-arguments': 'off',
      '@typescript-eslint/no-unnecessary-type-parameters': 'off',
      // A struct holds an enumeration in a byte.
      '@typescript-eslint/no-unsafe-enum-assignment': 'off',
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
      eqeqeq: 'off',
    },
  },
  {
    files: ['examples/browser/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
);
