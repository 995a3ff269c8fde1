import type { Matrix } from '../../geometry/matrix.js';
import type { Recorder } from '../recorder.js';

/** Fills in the process's one `PaintSpace`, and returns whether the two matrices have an inverse. */
export function locatePaint(calls: Recorder, { sx, shy, shx, sy, tx, ty }: Matrix, toUser: Matrix): boolean {
  return (
    calls.locatePaint(sx, shy, shx, sy, tx, ty, toUser.sx, toUser.shy, toUser.shx, toUser.sy, toUser.tx, toUser.ty) !==
    0
  );
}
