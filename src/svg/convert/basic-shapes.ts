// CSS's basic shapes, as `clip-path` takes them: `circle()`, `ellipse()`, `inset()`, `polygon()` and `path()`.
import { translation } from '../../scene/affine.js';
import type { Rect, Size } from '../../scene/bounds.js';
import { GeometryBuilder } from '../../scene/geometry-builder.js';
import { Geometry } from '../../scene/geometry.js';
import { Shape } from '../../scene/nodes/shape.js';
import { BLACK } from '../../scene/paint.js';
import { argumentsOf, splitCall, wordsOf } from '../values/calls.js';
import { type Axis, parseLength, resolveLength } from '../values/lengths.js';
import { parsePathData } from '../values/path-data.js';
import { parseOrigin } from '../values/transforms.js';
import type { Instance } from './instance.js';

const FILL_RULE = /^(nonzero|evenodd)\s*,/;

/** A reference box with its corner at the origin. A length that cannot be read is NaN. */
interface Box {
  readonly width: number;
  readonly height: number;
  length(text: string | undefined, axis: Axis): number;
  /** The centre that follows `at`. */
  position(text: string | undefined): [x: number, y: number];
}

const SHAPES = new Map<string, (text: string, box: Box) => Geometry | undefined>(
  Object.entries({ circle, ellipse, inset, polygon, path }),
);

/** Undefined if the text is not a shape that can be drawn. A reference box by itself is the shape. */
export function convertBasicShape(text: string, instance: Instance, reference: Rect): Shape | undefined {
  const { name, argument } = wordsOf(text).map(splitCall).find(Boolean) ?? { name: 'inset', argument: '0' };
  const geometry = SHAPES.get(name)?.(argument.replace(FILL_RULE, ''), {
    ...reference,
    length(word, axis) {
      const length = parseLength(word, instance.style);
      return length ? resolveLength(length, axis, reference) : NaN;
    },
    position(words = 'center') {
      const origin = parseOrigin(words.trim(), instance.style);
      return origin ? [resolveLength(origin[0], 'x', reference), resolveLength(origin[1], 'y', reference)] : [NaN, NaN];
    },
  });
  if (!geometry?.coords.every(Number.isFinite)) return undefined;
  const rule = argument.startsWith('evenodd') ? 'evenodd' : 'nonzero';
  return new Shape(geometry, { fill: { paint: BLACK, rule }, transform: translation(reference.x, reference.y) });
}

/** `distances` are those from the centre to the sides that count. */
function radius(word: string | undefined, axis: Axis, box: Box, ...distances: number[]): number {
  if (word === undefined || word === 'closest-side') return Math.min(...distances.map(Math.abs));
  return word === 'farthest-side' ? Math.max(...distances.map(Math.abs)) : box.length(word, axis);
}

function circle(text: string, box: Box): Geometry {
  const [size, centre] = text.split(/\bat\b/);
  const [x, y] = box.position(centre);
  return Geometry.ellipse(x, y, radius(wordsOf(size).at(0), 'diagonal', box, x, box.width - x, y, box.height - y));
}

function ellipse(text: string, box: Box): Geometry {
  const [size, centre] = text.split(/\bat\b/);
  const [x, y] = box.position(centre);
  const [rx, ry] = wordsOf(size);
  return Geometry.ellipse(x, y, radius(rx, 'x', box, x, box.width - x), radius(ry, 'y', box, y, box.height - y));
}

function inset(text: string, box: Box): Geometry {
  const [offsets, corner = '0'] = text.split(/\bround\b/);
  const [top, right = top, bottom = top, left = right] = wordsOf(offsets);
  const [x, y] = [box.length(left, 'x'), box.length(top, 'y')];
  const width = Math.max(0, box.width - x - box.length(right, 'x'));
  const height = Math.max(0, box.height - y - box.length(bottom, 'y'));
  const [across, down = across] = corner.split(/\/(?![^(]*\))/);
  const [rx, ry] = [box.length(across, 'x'), box.length(down, 'y')];
  return Geometry.rect(Number.isNaN(rx + ry) ? NaN : x, y, width, height, ...fittedRadii({ width, height }, rx, ry));
}

/** In CSS, corners that are too large for their box keep their proportions. */
export function fittedRadii({ width, height }: Size, rx: number, ry: number): [number, number] {
  const fit = Math.min(1, width / (2 * rx), height / (2 * ry)) || 0;
  return [fit * rx, fit * ry];
}

function polygon(text: string, box: Box): Geometry | undefined {
  const coords = argumentsOf(text).map((word, i) => box.length(word, i % 2 === 0 ? 'x' : 'y'));
  if (coords.length < 4) return undefined;
  const builder = new GeometryBuilder().moveTo(coords[0], coords[1]);
  for (let at = 2; at + 1 < coords.length; at += 2) builder.lineTo(coords[at], coords[at + 1]);
  return builder.close().build();
}

function path(text: string): Geometry {
  return parsePathData(text.trim().slice(1, -1));
}
