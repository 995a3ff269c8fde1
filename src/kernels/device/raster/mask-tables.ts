// Schilling's subpixel masks: which of a column's 128 samples lie right of an edge, by two table look-ups.
//
// A pixel has 16 sample rows with one sample each. Bit j of byte i of a column is the strip's sample row r = 8i + j, and
// in column c that sample lies at
//
//   c + 1/2 + (p - 3.5) / 8 + h / 32      p is queen j of the byte's half of the pixel; h is -1 below and +1 above.
//
// It is right of the edge x(r) = x(0) + m r when that exceeds x(r). With k = 2 / (|m| + 1/8) and q = k m, this reads
//
//   k (c + 1/2 - x(8i + 3.5))  >  q (j - 3.5) - (2 - |q|) (p - 3.5 + h / 4)
//
// The right side depends on the slope alone and lies within +-7.5. So for each q and each half, 16 bytes give the bits. The
// index is the whole part of the byte's "distance", 8.5 less the left side: 0 or less has every bit, and 16 or more none.
//
// The distance is greatest in the top or the bottom byte, where it is 128.5 - k (c + 8 - x(63.5)). That lies within
// 0 to 256 in the columns that the edge crosses. It falls by 8 |q| from byte to byte, and by k from column to column.
import { MASK_TABLES, ROW_MASKS } from '../../shared/global-tables';
import { QUEENS_16_LOWER, QUEENS_16_UPPER } from '../../shared/samples';
import { VECTOR } from '../vectors';

/** Tables are this many to a unit of q, which lies within +-2. */
const SLOPE_STEPS = 64;
const TABLE_PAIR_BYTES = 32;
/** A plot holds q and distances as integers, at these scales. The top 16 bits of a distance are in 1/256. */
export const SLOPE_SCALE: f32 = 8 * 256;
export const DISTANCE_SCALE: f32 = 256 * 65536;
// The three numbers in the formula for the greatest distance. The extra is half a unit of the 16 bits, which truncate.
export const DISTANCE_BIAS: f32 = 128.5 + 1.0 / 512;
export const COLUMN_BIAS: f32 = 8;
export const CENTRE_ROW: f32 = 63.5;

/** For the first eight bytes, how many steps of 8q each lies below the greatest distance: for q < 0, and for q >= 0. */
const BYTE_STEPS = memory.data<i16>([0, -1, -2, -3, -4, -5, -6, -7, 15, 14, 13, 12, 11, 10, 9, 8], 16);

export function byteStepsFor(scaledSlope: i32): v128 {
  return v128.load(BYTE_STEPS + VECTOR + ((scaledSlope >> 31) << 4));
}

/** The lower half's table, followed by the upper half's, for q x SLOPE_SCALE. */
export function maskTablesFor(scaledSlope: i32): usize {
  const bytesPerUnit = (TABLE_PAIR_BYTES * SLOPE_STEPS) / <i32>SLOPE_SCALE;
  const middle = MASK_TABLES + 2 * SLOPE_STEPS * TABLE_PAIR_BYTES;
  return (middle + TABLE_PAIR_BYTES / 2 + scaledSlope * bytesPerUnit) & -TABLE_PAIR_BYTES;
}

/** The samples of a column that lie below `row`, which is 0 to 128. */
export function rowsBelow(row: u32): v128 {
  return v128.load(ROW_MASKS + row * VECTOR);
}

function samplesRightOf(q: f64, leftSide: f64, queens: u32, h: f64): u32 {
  let bits: u32 = 0;
  for (let j = 0; j < 8; j++) {
    const p = <f64>((queens >> (4 * j)) & 7);
    if (leftSide > q * (<f64>j - 3.5) - (2 - abs(q)) * (p - 3.5 + h / 4)) bits |= 1 << j;
  }
  return bits;
}

export function buildMaskTables(): void {
  for (let step = 0; step <= 4 * SLOPE_STEPS; step++) {
    const q = <f64>step / SLOPE_STEPS - 2;
    for (let index = 0; index < 16; index++) {
      const entry = MASK_TABLES + step * TABLE_PAIR_BYTES + index;
      const leftSide = 8.5 - (<f64>index + 0.5);
      store<u8>(entry, samplesRightOf(q, leftSide, QUEENS_16_LOWER, -1));
      store<u8>(entry + 16, samplesRightOf(q, leftSide, QUEENS_16_UPPER, 1));
    }
  }
  for (let row = 0; row <= 128; row++) {
    for (let i = 0; i < 16; i++) {
      const bits: i32 = (1 << max(0, min(8, row - 8 * i))) - 1;
      store<u8>(ROW_MASKS + 16 * row + i, bits);
    }
  }
}
