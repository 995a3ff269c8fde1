// The stage: a run of quads in the LMB, which is `Storage.Staged`. An operation changes it in place.
import { QUAD_BYTES } from '../pixels/quad';

export function stageEnd(stage: usize, count: i32): usize {
  return stage + QUAD_BYTES * ((count + 3) >> 2);
}

/** The columns of a quad's pixels. */
export function columnsFrom(x: i32): v128 {
  return i32x4.add(i32x4.splat(x), i32x4(0, 1, 2, 3));
}
