// The path that a `textPath` element lays its text along.
import { Measure } from '../../geometry/measure.js';
import type { Affine } from '../../scene/affine.js';
import type { Geometry } from '../../scene/geometry.js';
import { transformOf } from '../convert/elements.js';
import type { Instance } from '../convert/instance.js';
import { outlineOf } from '../convert/outlines.js';
import { lengthOf, parseLength } from '../values/lengths.js';
import { parsePathData } from '../values/path-data.js';
import { parseNumber } from '../values/scanner.js';

export interface Track {
  readonly startOffset: number;
  /** Takes the x axis to the tangent at a distance along the path. Undefined beyond either end. */
  frameAt(distance: number): Affine | undefined;
}

/** Undefined if the element names no path, in which case its text is not drawn. */
export function trackOf(textPath: Instance): Track | undefined {
  const { attributes } = textPath.element;
  let geometry: Geometry | undefined = parsePathData(attributes.get('path') ?? '');
  let statedLength: number | undefined;
  if (geometry.hull === undefined) {
    const element = textPath.followHref();
    const shape = element && textPath.definition(element);
    geometry = shape && outlineOf(shape)?.transformed(transformOf(shape, { ...shape.viewport, x: 0, y: 0 }));
    statedLength = parseNumber(element?.attributes.get('pathLength'));
  }
  if (geometry?.hull === undefined) return undefined;

  const { segmentCount } = geometry;
  const measure = new Measure(geometry);
  const length = measure.length(0, segmentCount);
  const offset = parseLength(attributes.get('startOffset'), textPath.style);
  const unit = statedLength && !offset?.percent ? length / statedLength : 1;
  if (attributes.get('method') === 'stretch') textPath.dropValue('method', 'stretch');
  const way = attributes.get('side') === 'right' ? -1 : 1;
  return {
    startOffset: offset ? unit * lengthOf(offset, length) : 0,
    frameAt(distance) {
      if (distance < 0 || distance > length) return undefined;
      const { x, y, tx, ty } = measure.penAt(0, segmentCount, way > 0 ? distance : length - distance);
      return [way * tx, way * ty, -way * ty, way * tx, x, y];
    },
  };
}
