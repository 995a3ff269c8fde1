// The stage: a run of pixels in the LMB, in `Storage.Staged`, which an operation changes in place.

export const GROUP_BYTES: usize = 64;

export function stageEnd(stage: usize, count: i32): usize {
  return stage + GROUP_BYTES * ((count + 3) >> 2);
}

export function storeGroup(group: usize, red: v128, green: v128, blue: v128, alpha: v128): void {
  v128.store(group, red);
  v128.store(group, green, 16);
  v128.store(group, blue, 32);
  v128.store(group, alpha, 48);
}

/** The columns of a group's pixels. */
export function columnsFrom(x: i32): v128 {
  return i32x4.add(i32x4.splat(x), i32x4(0, 1, 2, 3));
}
