// Arithmetic on mask values, a byte each. A vector holds two columns of a strip.
import { MaskOperation } from '../../shared/masks';
import { STRIP_ROWS } from '../../shared/tiles';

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

function divideBy255(products: v128): v128 {
  const biased = i16x8.add(products, i16x8.splat(128));
  return i16x8.shr_u(i16x8.add(biased, i16x8.shr_u(biased, 8)), 8);
}

/** Rounded exactly, since a mask may go through any number of operations. */
function multiply(a: v128, b: v128): v128 {
  return i8x16.narrow_i16x8_u(
    divideBy255(i16x8.extmul_low_i8x16_u(a, b)),
    divideBy255(i16x8.extmul_high_i8x16_u(a, b)),
  );
}

/** Table 5 of the specification. Clearing and filling are setting to a constant. */
export function combine(operation: MaskOperation, previous: v128, values: v128): v128 {
  if (operation == MaskOperation.Union) return v128.not(multiply(v128.not(previous), v128.not(values)));
  if (operation == MaskOperation.Subtract) return multiply(previous, v128.not(values));
  return operation == MaskOperation.Intersect ? multiply(previous, values) : values;
}
