import { FILL_PATH, requirePaintModes, STROKE_PATH } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Bitfield, type Enum, VG } from '../constants.js';
import { illegalArgument, notOneOf, Refusal } from '../errors.js';
import type { VGPath } from '../handles.js';
import { capablePath, PathObject } from '../objects/path.js';

type Capabilities = Bitfield<'VGPathCapabilities'>;

/** Chapter 8: making paths and drawing them. */
export class PathCalls extends Chapter {
  /**
   * Makes an empty path, in which a coordinate v stands for `scale * v + bias`. The capacity hints are not needed.
   *
   * @example
   * const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
   */
  createPath(
    pathFormat: typeof VG.PATH_FORMAT_STANDARD,
    datatype: Enum<'VGPathDatatype'>,
    scale: number,
    bias: number,
    _segmentCapacityHint: number,
    _coordCapacityHint: number,
    capabilities: Capabilities,
  ): VGPath {
    requireStandardFormat(pathFormat);
    if ((datatype & 3) !== datatype) throw notOneOf('datatype', 'VGPathDatatype', datatype);
    if (Math.fround(scale) === 0) throw illegalArgument('scale', 'must not be 0');
    const path = PathObject.create(this.state.group, datatype, scale, bias);
    path.capabilities = capabilities & VG.PATH_CAPABILITY_ALL;
    return this.state.objects.add(PathObject, path) as VGPath;
  }

  /** Empties a path and gives it new capabilities. It keeps its handle, datatype, scale and bias. */
  clearPath(path: VGPath, capabilities: Capabilities): void {
    const object = this.state.objects.get(PathObject, path, 'path');
    object.capabilities = capabilities & VG.PATH_CAPABILITY_ALL;
    object.clear();
  }

  /** Ends a path's handle. What has been drawn with it is not affected. */
  destroyPath(path: VGPath): void {
    this.state.objects.destroy(PathObject, path, 'path');
  }

  /** The `VG.PATH_CAPABILITY_*` bits that a path has. */
  getPathCapabilities(path: VGPath): Capabilities {
    return this.state.objects.get(PathObject, path, 'path').capabilities;
  }

  /** Takes capabilities away from a path, until `clearPath` gives it new ones. */
  removePathCapabilities(path: VGPath, capabilities: Capabilities): void {
    this.state.objects.get(PathObject, path, 'path').capabilities &= ~capabilities;
  }

  /**
   * Adds segments to the end of a path. `pathData` holds their coordinates in turn; any more are ignored.
   *
   * @example
   * vg.appendPathData(path, [VG.MOVE_TO_ABS, VG.LINE_TO_ABS, VG.LINE_TO_ABS, VG.CLOSE_PATH], [0, 0, 60, 0, 30, 50]);
   */
  appendPathData(dstPath: VGPath, pathSegments: ArrayLike<number>, pathData: ArrayLike<number>): void {
    const path = capablePath(this.state.objects, dstPath, 'dstPath', VG.PATH_CAPABILITY_APPEND_TO);
    path.data.append(pathSegments, pathData);
    path.changed();
  }

  /** Draws a path with `VG.FILL_PATH`, `VG.STROKE_PATH`, or both joined by `|`, which fills first. */
  drawPath(path: VGPath, paintModes: Bitfield<'VGPaintMode'>): void {
    const { objects, renderer, draw } = this.state;
    const drawable = objects.get(PathObject, path, 'path');
    requirePaintModes(paintModes);
    if (paintModes & FILL_PATH) renderer.fillPath(draw, drawable);
    if (paintModes & STROKE_PATH) renderer.strokePath(draw, drawable);
  }
}

function requireStandardFormat(pathFormat: number): void {
  if (pathFormat === VG.PATH_FORMAT_STANDARD) return;
  throw new Refusal(VG.UNSUPPORTED_PATH_FORMAT_ERROR, 'pathFormat', `must be PATH_FORMAT_STANDARD, not ${pathFormat}`);
}
