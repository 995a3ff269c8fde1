// What can be done with paths, short of drawing them (specification 8.6). A source may be its own target.
import { Box } from './box.js';
import { BoxRecord, BufferRecord } from './generated/layouts.js';
import type { Matrix } from './matrix.js';
import { type AnyPath, geometryModule } from './module.js';
import type { StoredPath } from './stored-path.js';

const CUBIC_COORDS = 6;

function copyBox({ minX, minY, maxX, maxY }: BoxRecord, to: Box): Box {
  return to.set(minX, minY, maxX, maxY);
}

/** Sets `out` to a box that holds the path: cheap, but not tight. */
export function findHull(path: AnyPath, out: Box): void {
  const module = geometryModule();
  module.readOutline(path);
  copyBox(module.hull, out);
}

/** The smallest box around the transformed path. Points that are only moved to count. */
export function tightBounds(path: AnyPath, matrix: Matrix): Box {
  const module = geometryModule();
  module.readOutline(path);
  module.setMatrix(matrix);
  return copyBox(new BoxRecord(module.memory, module.calls.findBounds()), new Box());
}

/** The coordinate of a path's datatype that stands most nearly for a value in user units. */
export function toCoord(path: StoredPath, value: number): number {
  const { calls, target } = geometryModule();
  path.describe(target);
  return calls.toCoord(value);
}

export function appendPath(target: StoredPath, source: StoredPath): void {
  const module = geometryModule();
  prepareTarget(target, source.segmentCount, source.coordCount);
  source.describe(module.source);
  module.calls.appendSource();
  target.accept(module.target);
}

/** The result may open with one move more than the source, and a horizontal or vertical line gains a coordinate. */
export function appendTransformed(target: StoredPath, source: StoredPath, matrix: Matrix): void {
  const module = geometryModule();
  prepareTarget(target, source.segmentCount + 1, source.coordCount + source.segmentCount + 2);
  source.describe(module.source);
  module.setMatrix(matrix);
  module.calls.transformSource();
  target.accept(module.target);
}

/** Adds nothing, and gives false, unless the two paths have the same sequence of moves, lines, curves, arcs and closes. */
export function appendInterpolated(target: StoredPath, start: StoredPath, end: StoredPath, amount: number): boolean {
  if (start.segmentCount !== end.segmentCount) return false;
  const module = geometryModule();
  prepareTarget(target, start.segmentCount, CUBIC_COORDS * start.segmentCount);
  module.readOutline(start);
  module.calls.normaliseOutline(true);
  module.readOutlineKeepingScratch(end);
  module.calls.normaliseOutline(false);
  if (!module.calls.interpolate(amount)) return false;
  target.accept(module.target);
  return true;
}

function prepareTarget(target: StoredPath, addedSegments: number, addedCoords: number): void {
  target.reserveSegments(addedSegments);
  target.reserveCoords(addedCoords);
  target.describe(geometryModule().target);
}

/**
 * Cubics within `tolerance` of an absolute arc: its start point, and then three points for each. Undefined if the arc is
 * drawn as a line. `coords[at]` is its first coordinate, and its start point lies just before.
 */
export function arcAsCubics(
  command: number,
  coords: ArrayLike<number>,
  at: number,
  tolerance: number,
): Float64Array | undefined {
  const { calls, memory, piece } = geometryModule();
  const { f64 } = memory;
  // As an outline has it: the start, the radii, the rotation and the segment's type, and the end.
  for (let i = 0; i < 5; i++) f64[piece + i] = i === 2 || i === 3 ? Math.abs(coords[at - 2 + i]) : coords[at - 2 + i];
  f64[piece + 5] = command >> 1;
  f64[piece + 6] = coords[at + 3];
  f64[piece + 7] = coords[at + 4];
  const { start, end } = new BufferRecord(memory, calls.approximateArc(tolerance));
  return start === end ? undefined : f64.subarray(start >>> 3, end >>> 3);
}
