// `feColorMatrix` and `feComponentTransfer`.
import { hueRotate, saturate } from '../../scene/filters/effects.js';
import type { FilterInput, Primitive, Transfer } from '../../scene/filters/primitives.js';
import type { SvgElement } from '../document/element.js';
import { parseNumbers } from '../values/scanner.js';
import { numberOf, type PrimitiveReader } from './primitive-reader.js';

const COLUMNS = 5;
const ALPHA_COLUMN = 3;
const LUMINANCE_TO_ALPHA = [...Array<number>(15).fill(0), 0.2125, 0.7154, 0.0721, 0, 0];

export function convertColourMatrix(reader: PrimitiveReader): Primitive {
  const input = reader.input();
  const values = parseNumbers(reader.element.attributes.get('values'));
  switch (reader.keyword('type', 'matrix', 'saturate', 'hueRotate', 'luminanceToAlpha')) {
    case 'matrix':
      return values.length === 20
        ? { kind: 'colourMatrix', input: unblackened(input, values, reader), matrix: values }
        : { kind: 'merge', inputs: [input] };
    case 'saturate':
      return saturate(Math.max(values.at(0) ?? 1, 0), input);
    case 'hueRotate':
      return hueRotate(values.at(0) ?? 0, input);
    case 'luminanceToAlpha':
      return { kind: 'colourMatrix', input, matrix: LUMINANCE_TO_ALPHA };
  }
}

/** Design tools start each shadow with a matrix on `SourceAlpha` that reads no colour, so blackening is a wasted pass. */
function unblackened(input: FilterInput, matrix: readonly number[], { space }: PrimitiveReader): FilterInput {
  const readsColour = matrix.some((weight, i) => weight !== 0 && i % COLUMNS < ALPHA_COLUMN);
  // In linear light, converting the unread colours would cost more.
  return input === 'sourceAlpha' && !readsColour && space === 'sRGB' ? 'source' : input;
}

/** Undefined leaves the channel as it is. */
function transferOf(element: SvgElement | undefined): Transfer | undefined {
  if (element === undefined) return undefined;
  const table = parseNumbers(element.attributes.get('tableValues'));
  const last = table.length - 1;
  const [slope, amplitude, exponent] = ['slope', 'amplitude', 'exponent'].map((name) => numberOf(element, name, 1));
  const [intercept, offset] = ['intercept', 'offset'].map((name) => numberOf(element, name, 0));
  const interpolated: Transfer = (value) => {
    const step = Math.floor(value * last);
    return table[step] + (value * last - step) * (table[Math.min(step + 1, last)] - table[step]);
  };
  switch (element.attributes.get('type')?.trim()) {
    case 'table':
      return last < 0 ? undefined : interpolated;
    case 'discrete':
      return last < 0 ? undefined : (value) => table[Math.min(Math.floor(value * table.length), last)];
    case 'linear':
      return (value) => slope * value + intercept;
    case 'gamma':
      return (value) => amplitude * value ** exponent + offset;
    default:
      return undefined;
  }
}

/** Of several functions for one channel, the last counts. */
export function convertTransfer(reader: PrimitiveReader): Primitive {
  const functions = new Map(reader.element.children.map((child) => [child.name, child]));
  const [R, G, B, A] = ['R', 'G', 'B', 'A'].map((channel) => transferOf(functions.get(`feFunc${channel}`)));
  return { kind: 'transfer', input: reader.input(), R, G, B, A };
}
