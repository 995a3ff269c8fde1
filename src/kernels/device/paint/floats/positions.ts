// Where the quads of a run lie on the surface. They are a column's lower half, then its upper, and so on.

export function columnsOf(firstColumn: u32, index: u32): v128 {
  return f32x4.splat(<f32>(firstColumn + (index >> 1)));
}

export function rowsOf(lowerRows: v128, index: u32): v128 {
  return f32x4.add(lowerRows, f32x4.splat(4 * <f32>(index & 1)));
}
