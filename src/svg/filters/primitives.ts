// Each filter primitive's element, as a primitive of the scene. An attribute that is invalid takes its default.
import { type Point, translation } from '../../scene/affine.js';
import { BLEND_MODES, type BlendMode } from '../../scene/drawing/blend-modes.js';
import { dropShadow } from '../../scene/filters/effects.js';
import type { FilterInput, Primitive } from '../../scene/filters/primitives.js';
import { Group } from '../../scene/nodes/group.js';
import type { Colour } from '../../scene/paint.js';
import { MAX_KERNEL_SIZE } from '../../vg-api/parameters/limits.js';
import { convertElement } from '../convert/elements.js';
import { convertLinkedImage } from '../convert/images.js';
import { parseNumbers } from '../values/scanner.js';
import { convertColourMatrix, convertTransfer } from './colours.js';
import { convertLighting } from './lighting.js';
import type { PrimitiveReader } from './primitive-reader.js';
import { TRANSPARENCY } from './results.js';

type Converter = (reader: PrimitiveReader) => Primitive;

/** Design tools start most filters from a transparent flood, which need not be drawn. */
function merged(...inputs: FilterInput[]): Primitive {
  return { kind: 'merge', inputs: inputs.filter((input) => input !== TRANSPARENCY) };
}

function floodColour({ instance }: PrimitiveReader): Colour {
  instance.checkStyle();
  const { style } = instance;
  const [red, green, blue, alpha] = style.floodColor;
  return [red, green, blue, alpha * style.floodOpacity];
}

/** A negative number along either axis turns the effect off. */
function unsigned(pair: Point): Point {
  return pair.x < 0 || pair.y < 0 ? { x: 0, y: 0 } : pair;
}

function offsetOf(reader: PrimitiveReader, fallback: number): Point {
  return reader.scaled({ x: reader.number('dx', fallback), y: reader.number('dy', fallback) });
}

function convertFlood(reader: PrimitiveReader): Primitive {
  const colour = floodColour(reader);
  return colour[3] === 0 ? TRANSPARENCY : { kind: 'flood', colour };
}

const MODES = Object.keys(BLEND_MODES) as BlendMode[];

function convertBlend(reader: PrimitiveReader): Primitive {
  const [input, backdrop] = [reader.input(), reader.input('in2')];
  const mode = reader.keyword('mode', 'normal', ...MODES);
  return mode === 'normal' ? merged(backdrop, input) : { kind: 'blend', input, backdrop, mode };
}

function convertComposite(reader: PrimitiveReader): Primitive {
  const [input, backdrop] = [reader.input(), reader.input('in2')];
  const operator = reader.keyword('operator', 'over', 'in', 'out', 'atop', 'xor', 'lighter', 'arithmetic');
  if (operator === 'over') return merged(backdrop, input);
  if (operator === 'lighter') return { kind: 'blend', input, backdrop, mode: 'plus-lighter' };
  if (operator !== 'arithmetic') return { kind: 'composite', input, backdrop, operator };
  const [k1, k2, k3, k4] = ['k1', 'k2', 'k3', 'k4'].map((name) => reader.number(name, 0));
  return { kind: 'arithmetic', input, backdrop, k: [k1, k2, k3, k4] };
}

function convertMerge(reader: PrimitiveReader): Primitive {
  const nodes = reader.element.children.filter(({ name }) => name === 'feMergeNode');
  return merged(...nodes.map((node) => reader.input('in', node)));
}

function convertBlur(reader: PrimitiveReader): Primitive {
  const deviation = reader.scaled(unsigned(reader.pair('stdDeviation', 0)));
  const edges = reader.keyword('edgeMode', 'none', 'duplicate', 'wrap');
  return { kind: 'blur', input: reader.input(), deviation, edges };
}

function convertShadow(reader: PrimitiveReader): Primitive {
  const deviation = reader.scaled(unsigned(reader.pair('stdDeviation', 2)));
  return dropShadow({ offset: offsetOf(reader, 2), deviation, colour: floodColour(reader) }, reader.input());
}

function convertMorphology(reader: PrimitiveReader): Primitive {
  const radius = reader.scaled(unsigned(reader.pair('radius', 0)));
  return { kind: 'morphology', input: reader.input(), operator: reader.keyword('operator', 'erode', 'dilate'), radius };
}

/** A kernel that does not match its order, or a target outside it, gives nothing. */
function convertConvolution(reader: PrimitiveReader): Primitive {
  const input = reader.input();
  const order = reader.pair('order', 3);
  const [columns, rows] = order.x >= 1 && order.y >= 1 ? [Math.trunc(order.x), Math.trunc(order.y)] : [3, 3];
  const weights = parseNumbers(reader.element.attributes.get('kernelMatrix'));
  const x = Math.trunc(reader.number('targetX', columns / 2));
  const y = Math.trunc(reader.number('targetY', rows / 2));
  if (weights.length !== columns * rows || x < 0 || x >= columns || y < 0 || y >= rows) return TRANSPARENCY;
  if (Math.max(columns, rows) > MAX_KERNEL_SIZE) {
    reader.instance.drop(`an order above ${MAX_KERNEL_SIZE} cannot be drawn`);
    return merged(input);
  }
  // Decimal weights that cancel leave a rounding error, which is no divisor.
  const sum = weights.reduce((total, weight) => total + weight, 0);
  const divisor = reader.number('divisor', 0) || (Math.abs(sum) > 1e-9 ? sum : 1);
  return {
    kind: 'convolve',
    input,
    kernel: weights.map((weight) => weight / divisor),
    columns,
    spacing: reader.spacing,
    target: { x, y },
    bias: reader.number('bias', 0),
    edges: reader.keyword('edgeMode', 'duplicate', 'wrap', 'none'),
    preserveAlpha: reader.keyword('preserveAlpha', 'false', 'true') === 'true',
  };
}

function convertDisplacement(reader: PrimitiveReader): Primitive {
  const scale = reader.number('scale', 0);
  return {
    kind: 'displace',
    input: reader.input(),
    map: reader.input('in2'),
    scale: reader.scaled({ x: scale, y: scale }),
    x: reader.keyword('xChannelSelector', 'A', 'R', 'G', 'B'),
    y: reader.keyword('yChannelSelector', 'A', 'R', 'G', 'B'),
  };
}

function convertTurbulence(reader: PrimitiveReader): Primitive {
  const octaves = reader.number('numOctaves', 1);
  return {
    kind: 'turbulence',
    frequency: unsigned(reader.pair('baseFrequency', 0)),
    octaves: Number.isInteger(octaves) ? Math.max(octaves, 0) : 1,
    seed: Math.trunc(reader.number('seed', 0)),
    fractal: reader.keyword('type', 'turbulence', 'fractalNoise') === 'fractalNoise',
    stitch: reader.keyword('stitchTiles', 'noStitch', 'stitch') === 'stitch' ? reader.subregion : undefined,
  };
}

/** An element of this file is drawn as `use` would draw it at the subregion's corner. A picture is fitted into it. */
function convertImage({ instance, subregion }: PrimitiveReader): Primitive {
  const target = instance.document.elementAt(instance.element.attributes.get('href'));
  const node = target ? convertElement(instance.definition(target)) : convertLinkedImage(instance, () => subregion);
  if (node === undefined) return TRANSPARENCY;
  return {
    kind: 'node',
    node: target ? new Group([node], { transform: translation(subregion.x, subregion.y) }) : node,
  };
}

export const PRIMITIVES: ReadonlyMap<string, Converter> = new Map<string, Converter>([
  ['feBlend', convertBlend],
  ['feColorMatrix', convertColourMatrix],
  ['feComponentTransfer', convertTransfer],
  ['feComposite', convertComposite],
  ['feConvolveMatrix', convertConvolution],
  ['feDiffuseLighting', convertLighting],
  ['feDisplacementMap', convertDisplacement],
  ['feDropShadow', convertShadow],
  ['feFlood', convertFlood],
  ['feGaussianBlur', convertBlur],
  ['feImage', convertImage],
  ['feMerge', convertMerge],
  ['feMorphology', convertMorphology],
  ['feOffset', (reader) => ({ kind: 'offset', input: reader.input(), by: offsetOf(reader, 0) })],
  ['feSpecularLighting', convertLighting],
  ['feTile', (reader) => ({ kind: 'tile', input: reader.input(), tile: reader.inputSubregion })],
  ['feTurbulence', convertTurbulence],
]);
