// Arithmetic on mask values, a byte each. A vector holds two columns of a strip.
import { MaskOperation } from '../../shared/masks';
import { STRIP_ROWS } from '../../shared/tiles';
import { multiplyBytes } from '../pixels/alpha';

export const ALL_ROWS: u32 = 0xff;

function rowsBelow(row: i32): u32 {
  return (1 << min(max(row, 0), STRIP_ROWS)) - 1;
}

/** A bit for each row of the strip that lies from `bottom` to `top - 1`. */
export function rowsBetween(strip: u32, bottom: i32, top: i32): u32 {
  const first = <i32>strip * STRIP_ROWS;
  return rowsBelow(top - first) & ~rowsBelow(bottom - first);
}

/** 255 in the rows whose bit is set, and 0 in the others. */
export function valuesOfRows(rows: u32): v128 {
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  return i8x16.eq(v128.and(i8x16.splat(<i8>rows), bits), bits);
}

/**
 * Table 5 of the specification. Clearing and filling are setting to a constant. Products are rounded exactly, since a
 * mask may go through any number of operations.
 */
export function combine(operation: MaskOperation, previous: v128, values: v128): v128 {
  if (operation == MaskOperation.Union) return v128.not(multiplyBytes(v128.not(previous), v128.not(values)));
  if (operation == MaskOperation.Subtract) return multiplyBytes(previous, v128.not(values));
  return operation == MaskOperation.Intersect ? multiplyBytes(previous, values) : values;
}
