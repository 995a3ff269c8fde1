// Section 17.1: shapes appended to a path, in user units whatever its scale and bias.
// Each returns `VGU.NO_ERROR` or throws; where the context records errors, it returns the error's code instead.

import { finiteFloat } from '../../geometry/float32.js';
import { toCoord } from '../../geometry/operations.js';
import { requireArray } from '../arguments.js';
import { closedContext } from '../chapter.js';
import { type Enum, VG } from '../constants.js';
import { Context } from '../context.js';
import { illegalArgument, Refusal } from '../errors.js';
import type { VGPath } from '../handles.js';
import { capablePath } from '../objects/path.js';
import { VGU, VGU_ENUMERATIONS, type VGUArcType, type VGUErrorCode } from './constants.js';
import { vguFailure } from './errors.js';

/** Segments on their way into a path, with coordinates in user units. */
interface Segments {
  readonly commands: number[];
  readonly values: number[];
}

/** An arc takes a segment for each half turn. */
const MOST_HALF_TURNS = 2 ** 16;

/** Adds a line from (`x0`, `y0`) to (`x1`, `y1`). */
export function line(vg: Context, path: VGPath, x0: number, y0: number, x1: number, y1: number): VGUErrorCode {
  return append(vg, 'line', path, () => ({ commands: [VG.MOVE_TO_ABS, VG.LINE_TO_ABS], values: [x0, y0, x1, y1] }));
}

/** Adds lines through `points`, which holds x and y in turn. */
export function polygon(
  vg: Context,
  path: VGPath,
  points: ArrayLike<number>,
  closed: boolean | Enum<'VGboolean'>,
): VGUErrorCode {
  return append(vg, 'polygon', path, () => {
    requireArray('points', points, 2);
    if (points.length % 2 !== 0) throw illegalArgument('points', `must hold pairs, not ${points.length} numbers`);
    const commands = new Array<number>(points.length / 2).fill(VG.LINE_TO_ABS);
    commands[0] = VG.MOVE_TO_ABS;
    if (closed) commands.push(VG.CLOSE_PATH);
    return { commands, values: Array.from(points) };
  });
}

/** Adds a rectangle whose lower left corner is (`x`, `y`). */
export function rect(vg: Context, path: VGPath, x: number, y: number, width: number, height: number): VGUErrorCode {
  return append(vg, 'rect', path, () => {
    requireSize(width, height);
    return {
      commands: [VG.MOVE_TO_ABS, VG.HLINE_TO_REL, VG.VLINE_TO_REL, VG.HLINE_TO_REL, VG.CLOSE_PATH],
      values: [x, y, width, height, -width],
    };
  });
}

/** Adds a rectangle whose corners are the quarters of an ellipse `arcWidth` by `arcHeight`, or as large as fits. */
export function roundRect(
  vg: Context,
  path: VGPath,
  x: number,
  y: number,
  width: number,
  height: number,
  arcWidth: number,
  arcHeight: number,
): VGUErrorCode {
  return append(vg, 'roundRect', path, () => {
    requireSize(width, height);
    const rh = Math.min(Math.max(finiteFloat(arcWidth), 0), width) / 2;
    const rv = Math.min(Math.max(finiteFloat(arcHeight), 0), height) / 2;
    const commands = [VG.MOVE_TO_ABS];
    const values = [x + rh, y];
    for (const way of [1, -1]) {
      commands.push(VG.HLINE_TO_REL, VG.SCCWARC_TO_REL, VG.VLINE_TO_REL, VG.SCCWARC_TO_REL);
      values.push(way * (width - 2 * rh), rh, rv, 0, way * rh, way * rv);
      values.push(way * (height - 2 * rv), rh, rv, 0, -way * rh, way * rv);
    }
    commands.push(VG.CLOSE_PATH);
    return { commands, values };
  });
}

/** Adds an ellipse about (`cx`, `cy`), anticlockwise from its rightmost point. */
export function ellipse(
  vg: Context,
  path: VGPath,
  cx: number,
  cy: number,
  width: number,
  height: number,
): VGUErrorCode {
  return append(vg, 'ellipse', path, () => {
    requireSize(width, height);
    const axes = [width / 2, height / 2, 0];
    return {
      commands: [VG.MOVE_TO_ABS, VG.SCCWARC_TO_REL, VG.SCCWARC_TO_REL, VG.CLOSE_PATH],
      values: [cx + width / 2, cy, ...axes, -width, 0, ...axes, width, 0],
    };
  });
}

/** Adds part of an ellipse about (`x`, `y`). Angles are anticlockwise degrees, taken before it is stretched. */
export function arc(
  vg: Context,
  path: VGPath,
  x: number,
  y: number,
  width: number,
  height: number,
  startAngle: number,
  angleExtent: number,
  arcType: VGUArcType,
): VGUErrorCode {
  return append(vg, 'arc', path, () => {
    requireSize(width, height);
    if (!Object.values(VGU_ENUMERATIONS.VGUArcType).includes(arcType)) {
      throw illegalArgument('arcType', `must be one of ARC_OPEN, ARC_CHORD, ARC_PIE, not ${arcType}`);
    }
    const extent = finiteFloat(angleExtent);
    const halfTurns = Math.max(1, Math.ceil(Math.abs(extent) / 180));
    if (halfTurns > MOST_HALF_TURNS) {
      throw new Refusal(
        VG.OUT_OF_MEMORY_ERROR,
        'angleExtent',
        `must be within ±${180 * MOST_HALF_TURNS}, not ${extent}`,
      );
    }
    const pointAfter = (degrees: number): number[] => {
      const angle = ((finiteFloat(startAngle) % 360) + (degrees % 360)) * (Math.PI / 180);
      return [x + (Math.cos(angle) * width) / 2, y + (Math.sin(angle) * height) / 2];
    };
    const commands = [VG.MOVE_TO_ABS];
    const values = pointAfter(0);
    for (let i = 1; i <= halfTurns; i++) {
      commands.push(extent > 0 ? VG.SCCWARC_TO_ABS : VG.SCWARC_TO_ABS);
      values.push(width / 2, height / 2, 0, ...pointAfter(i < halfTurns ? 180 * i : extent));
    }
    if (arcType === VGU.ARC_PIE) {
      commands.push(VG.LINE_TO_ABS);
      values.push(x, y);
    }
    if (arcType !== VGU.ARC_OPEN) commands.push(VG.CLOSE_PATH);
    return { commands, values };
  });
}

function requireSize(width: number, height: number): void {
  if (!(width > 0)) throw illegalArgument('width', `must be more than 0, not ${width}`);
  if (!(height > 0)) throw illegalArgument('height', `must be more than 0, not ${height}`);
}

/** Through `appendPathData`, so that whatever watches a context's calls sees the shape. */
function append(vg: Context, call: string, path: VGPath, shape: () => Segments): VGUErrorCode {
  const { closed, objects, errors } = Context.stateOf(vg);
  if (closed) throw closedContext(`vgu.${call}`);
  try {
    const { commands, values } = shape();
    const { data } = capablePath(objects, path, 'path', VG.PATH_CAPABILITY_APPEND_TO);
    const inUserUnits = data.datatype === VG.PATH_DATATYPE_F && data.scale === 1 && data.bias === 0;
    vg.appendPathData(path, commands, inUserUnits ? values : values.map((value) => toCoord(data, value)));
    return VGU.NO_ERROR;
  } catch (thrown) {
    return vguFailure(errors.mode, call, thrown);
  }
}
