/** An ESLint rule for the architecture: imports point down the list of layers, and the library stays free of Node. */
import { isBuiltin } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../../src');

/** Top to bottom. `index` is the package's entry point, and `portable` is the one for browsers. */
const LAYERS = [
  'code-cache',
  'cli',
  'report',
  'native',
  'index',
  'remote',
  'svg',
  'portable',
  'scene',
  'vg-api',
  'driver',
  'geometry',
  'kernels',
  'gpgpu-sim',
  'codec',
];

/** From this layer down the library also runs in a browser, but for the codecs and the core pool. */
const FIRST_PORTABLE_LAYER = LAYERS.indexOf('scene');
const MAY_USE_NODE = /^(codec\/|gpgpu-sim\/.*(pool|worker))/;

const pathInSource = (file) => relative(SOURCE, file).split(sep).join('/');
const layerOf = (path) => LAYERS.indexOf(path.split(/[/.]/)[0]);

/** @type {import('eslint').Rule.RuleModule} */
export const layers = {
  meta: {
    type: 'problem',
    messages: {
      upward: "'{{from}}' may not import '{{to}}': imports point down the layers, and stay inside src.",
      node: "'{{to}}' needs Node, which from 'scene' down only the core pool and the codecs may use.",
      unlisted: 'This folder is not one of the layers in scripts/lint/layers.js.',
    },
  },
  create(context) {
    const path = pathInSource(context.filename);
    const layer = layerOf(path);
    if (layer < 0) return { Program: (node) => context.report({ node, messageId: 'unlisted' }) };

    function check({ source }) {
      const to = source?.value;
      if (typeof to !== 'string') return;
      const report = (messageId) => context.report({ node: source, messageId, data: { from: LAYERS[layer], to } });
      if (to.startsWith('.')) {
        if (layerOf(pathInSource(resolve(dirname(context.filename), to))) < layer) report('upward');
      } else if (isBuiltin(to) && layer >= FIRST_PORTABLE_LAYER && !MAY_USE_NODE.test(path)) {
        report('node');
      }
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
