import { withRoom } from '../../driver/memory/out-of-memory.js';
import { finiteFloat } from '../../geometry/float32.js';
import { Matrix } from '../../geometry/matrix.js';
import { appendInterpolated, appendPath, appendTransformed, tightBounds } from '../../geometry/operations.js';
import { Chapter } from '../chapter.js';
import { VG } from '../constants.js';
import type { VGPath } from '../handles.js';
import { capablePath, PathObject } from '../objects/path.js';

/** A point on a path, and the unit tangent there. */
export interface PathPoint {
  readonly x: number;
  readonly y: number;
  readonly tangentX: number;
  readonly tangentY: number;
}

/** An empty path has its corner at (0, 0), and a width and a height of -1. */
export interface PathBounds {
  readonly minX: number;
  readonly minY: number;
  readonly width: number;
  readonly height: number;
}

const NO_BOUNDS: PathBounds = Object.freeze({ minX: 0, minY: 0, width: -1, height: -1 });
const NO_POINT: PathPoint = Object.freeze({ x: 0, y: 0, tangentX: 1, tangentY: 0 });
const IDENTITY = new Matrix();

/**
 * Sections 8.6.5 to 8.6.12: editing and measuring paths. A source may be its own destination. Coordinates that are
 * appended to an integer path round to the nearest value that it can hold.
 */
export class PathOperationCalls extends Chapter {
  static override readonly resultsOnError = {
    interpolatePath: false,
    pathLength: -1,
    pointAlongPath: NO_POINT,
    pathBounds: NO_BOUNDS,
    pathTransformedBounds: NO_BOUNDS,
  };

  /** Adds a copy of the segments of `srcPath` to `dstPath`. */
  appendPath(dstPath: VGPath, srcPath: VGPath): void {
    const { objects } = this.state;
    const source = capablePath(objects, srcPath, 'srcPath', VG.PATH_CAPABILITY_APPEND_FROM);
    const target = capablePath(objects, dstPath, 'dstPath', VG.PATH_CAPABILITY_APPEND_TO);
    target.data.requireRoom(source.data.segmentCount);
    appendPath(target.data, source.data);
    target.changed();
  }

  /** Replaces the coordinates of `numSegments` segments, from the one at `startIndex`. */
  modifyPathCoords(dstPath: VGPath, startIndex: number, numSegments: number, pathData: ArrayLike<number>): void {
    const path = capablePath(this.state.objects, dstPath, 'dstPath', VG.PATH_CAPABILITY_MODIFY);
    path.data.modify(path.data.range('startIndex', startIndex, numSegments), pathData);
    path.changed();
  }

  /** How many coordinates `modifyPathCoords` takes for the same segments. */
  getCoordCountQVG(path: VGPath, startIndex: number, numSegments: number): number {
    const { data } = this.state.objects.get(PathObject, path, 'path');
    return data.coordsIn(data.range('startIndex', startIndex, numSegments));
  }

  /** Adds `srcPath`, put through `VG.MATRIX_PATH_USER_TO_SURFACE`, to `dstPath`. Each arc stays one arc. */
  transformPath(dstPath: VGPath, srcPath: VGPath): void {
    const { objects, draw } = this.state;
    const source = capablePath(objects, srcPath, 'srcPath', VG.PATH_CAPABILITY_TRANSFORM_FROM);
    const target = capablePath(objects, dstPath, 'dstPath', VG.PATH_CAPABILITY_TRANSFORM_TO);
    target.data.requireRoom(source.data.segmentCount);
    appendTransformed(target.data, source.data, draw.pathToSurface);
    target.changed();
  }

  /**
   * Adds to `dstPath` the path that lies `amount` of the way from `startPath` to `endPath`. Returns false, and adds
   * nothing, unless the two have the same sequence of moves, lines, curves, arcs and closes.
   */
  interpolatePath(dstPath: VGPath, startPath: VGPath, endPath: VGPath, amount: number): boolean {
    const { objects } = this.state;
    const start = capablePath(objects, startPath, 'startPath', VG.PATH_CAPABILITY_INTERPOLATE_FROM);
    const end = capablePath(objects, endPath, 'endPath', VG.PATH_CAPABILITY_INTERPOLATE_FROM);
    const target = capablePath(objects, dstPath, 'dstPath', VG.PATH_CAPABILITY_INTERPOLATE_TO);
    target.data.requireRoom(start.data.segmentCount);
    const compatible = withRoom(() => appendInterpolated(target.data, start.data, end.data, finiteFloat(amount)));
    if (compatible) target.changed();
    return compatible;
  }

  /** The length of `numSegments` segments, from the one at `startSegment`, in the path's own units. Moves add none. */
  pathLength(path: VGPath, startSegment: number, numSegments: number): number {
    const object = capablePath(this.state.objects, path, 'path', VG.PATH_CAPABILITY_PATH_LENGTH);
    const { start, end } = object.data.range('startSegment', startSegment, numSegments);
    return finiteFloat(object.measure().length(start, end));
  }

  /**
   * The point and the tangent at `distance` along `numSegments` segments, from the one at `startSegment`.
   * `omitted` stands for C's null pointers: a pair that it touches is left out, and needs no capability.
   *
   * @example
   * const { x, y, tangentX, tangentY } = vg.pointAlongPath(path, 0, 4, vg.pathLength(path, 0, 4) / 2);
   */
  pointAlongPath<Omitted extends keyof PathPoint = never>(
    path: VGPath,
    startSegment: number,
    numSegments: number,
    distance: number,
    omitted: readonly Omitted[] = [],
  ): Omit<PathPoint, PairOf<Omitted>> {
    const object = this.state.objects.get(PathObject, path, 'path');
    const wantsPoint = !omitted.some((name) => name === 'x' || name === 'y');
    const wantsTangent = !omitted.some((name) => name === 'tangentX' || name === 'tangentY');
    if (wantsPoint) object.requireCapability(VG.PATH_CAPABILITY_POINT_ALONG_PATH, 'path');
    if (wantsTangent) object.requireCapability(VG.PATH_CAPABILITY_TANGENT_ALONG_PATH, 'path');
    const { start, end } = object.data.range('startSegment', startSegment, numSegments);
    const { x, y, tx, ty } = object.measure().penAt(start, end, finiteFloat(distance));
    const result: { -readonly [Name in keyof PathPoint]?: number } = {};
    if (wantsPoint) [result.x, result.y] = [finiteFloat(x), finiteFloat(y)];
    if (wantsTangent) [result.tangentX, result.tangentY] = [finiteFloat(tx), finiteFloat(ty)];
    return result as PathPoint;
  }

  /** The smallest box that holds a path, in its own units and without its stroke. */
  pathBounds(path: VGPath): PathBounds {
    const object = capablePath(this.state.objects, path, 'path', VG.PATH_CAPABILITY_PATH_BOUNDS);
    return boundsOf(object, IDENTITY);
  }

  /** The smallest box that holds a path once it is put through `VG.MATRIX_PATH_USER_TO_SURFACE`. */
  pathTransformedBounds(path: VGPath): PathBounds {
    const object = capablePath(this.state.objects, path, 'path', VG.PATH_CAPABILITY_PATH_TRANSFORMED_BOUNDS);
    return boundsOf(object, this.state.draw.pathToSurface);
  }
}

type PairOf<Name extends keyof PathPoint> = Name extends 'x' | 'y' ? 'x' | 'y' : 'tangentX' | 'tangentY';

function boundsOf({ data }: PathObject, matrix: Matrix): PathBounds {
  const { minX, minY, maxX, maxY } = withRoom(() => tightBounds(data, matrix));
  if (minX > maxX) return NO_BOUNDS;
  return {
    minX: finiteFloat(minX),
    minY: finiteFloat(minY),
    width: finiteFloat(maxX - minX),
    height: finiteFloat(maxY - minY),
  };
}
