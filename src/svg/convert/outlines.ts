// The outline of each basic shape and of `path`.
import { GeometryBuilder } from '../../scene/geometry-builder.js';
import { Geometry } from '../../scene/geometry.js';
import { parsePathData, parsePoints } from '../values/path-data.js';
import type { Instance } from './instance.js';

/** Undefined where the shape's attributes stop it from being drawn. */
type Outliner = (shape: Instance) => Geometry | undefined;

export const OUTLINES = new Map<string, Outliner>(
  Object.entries({ path, rect, circle, ellipse, line, polyline: polygon, polygon }),
);

export function outlineOf(shape: Instance): Geometry | undefined {
  return OUTLINES.get(shape.element.name)?.(shape);
}

function path({ element, style }: Instance): Geometry {
  const css = style.geometry?.d;
  if (css !== undefined) return parsePathData(/^path\(\s*["']([^"']*)/.exec(css)?.[1] ?? '');
  return (element.outline ??= parsePathData(element.attributes.get('d') ?? ''));
}

/** A radius that is missing or negative takes the other's value. */
function radiiOf(shape: Instance): [number, number] {
  const [rx, ry] = [shape.length('rx', 'x') ?? -1, shape.length('ry', 'y') ?? -1];
  return [rx < 0 ? ry : rx, ry < 0 ? rx : ry];
}

function rect(shape: Instance): Geometry | undefined {
  const [width, height] = [shape.length('width', 'x') ?? 0, shape.length('height', 'y') ?? 0];
  if (!(width > 0 && height > 0)) return undefined;
  return Geometry.rect(shape.length('x', 'x') ?? 0, shape.length('y', 'y') ?? 0, width, height, ...radiiOf(shape));
}

function circle(shape: Instance): Geometry | undefined {
  const radius = shape.length('r', 'diagonal') ?? 0;
  return oval(shape, radius, radius);
}

function ellipse(shape: Instance): Geometry | undefined {
  return oval(shape, ...radiiOf(shape));
}

function oval(shape: Instance, rx: number, ry: number): Geometry | undefined {
  if (!(rx > 0 && ry > 0)) return undefined;
  return Geometry.ellipse(shape.length('cx', 'x') ?? 0, shape.length('cy', 'y') ?? 0, rx, ry);
}

function line(shape: Instance): Geometry {
  return new GeometryBuilder()
    .moveTo(shape.length('x1', 'x') ?? 0, shape.length('y1', 'y') ?? 0)
    .lineTo(shape.length('x2', 'x') ?? 0, shape.length('y2', 'y') ?? 0)
    .build();
}

function polygon({ element }: Instance): Geometry | undefined {
  const geometry = parsePoints(element.attributes.get('points') ?? '', element.name === 'polygon');
  return geometry.coordCount < 4 ? undefined : geometry;
}
