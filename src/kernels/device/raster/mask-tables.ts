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
//
// With 8 samples, only the even rows have one, h is 0, and each stands for two bits.
import { MASK_SET_BYTES, MASK_TABLES, ROW_MASKS } from '../../shared/global-tables';
import { VECTOR, zeros } from '../vectors';
import { sampleX } from './exact-plotter';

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

/** How many steps of 8q each pixel's lower half lies below the greatest distance: for q < 0, and for q >= 0. */
const BYTE_STEPS = memory.data<i16>([0, -2, -4, -6, -8, -10, -12, -14, 15, 13, 11, 9, 7, 5, 3, 1], 16);

export function byteStepsFor(scaledSlope: i32): v128 {
  return v128.load(BYTE_STEPS + VECTOR + ((scaledSlope >> 31) << 4));
}

/** The address of the tables for q = 0, with 2^3 or 2^4 samples. */
export function maskSetFor(sampleShift: u32): usize {
  return MASK_TABLES + (sampleShift - 3) * MASK_SET_BYTES + 2 * SLOPE_STEPS * TABLE_PAIR_BYTES;
}

/** The lower half's table, followed by the upper half's, for q x SLOPE_SCALE. */
export function maskTablesFor(maskSet: usize, scaledSlope: i32): usize {
  const bytesPerUnit = (TABLE_PAIR_BYTES * SLOPE_STEPS) / <i32>SLOPE_SCALE;
  return (maskSet + TABLE_PAIR_BYTES / 2 + scaledSlope * bytesPerUnit) & -TABLE_PAIR_BYTES;
}

/** The samples of a column that lie below `row`, which is 0 to 128. */
export function rowsBelow(row: u32): v128 {
  return v128.load(ROW_MASKS + row * VECTOR);
}

/** Fills the table for one half of a pixel. */
function buildTable(table: usize, q: f32, sampleShift: u32, upper: bool): void {
  let bits = zeros();
  for (let j: u32 = 0; j < 8; j++) {
    const sample = ((upper ? 8 : 0) + j) >> (4 - sampleShift);
    const row = sampleShift == 4 ? j : j & ~1;
    const rightSide = q * (<f32>row - 3.5) - (2 - abs(q)) * (8 * sampleX(sampleShift, sample) - 4);
    // The left side is 8 less the index, in the middle of each entry's range.
    const entries = i8x16.splat(<i8>(<i32>ceil<f32>(8 - rightSide)));
    const isRight = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), entries);
    bits = v128.or(bits, v128.and(isRight, i8x16.splat(<i8>((<u32>1) << j))));
  }
  v128.store(table, bits);
}

export function buildMaskTables(): void {
  for (let sampleShift: u32 = 3; sampleShift <= 4; sampleShift++) {
    for (let step = -2 * SLOPE_STEPS; step <= 2 * SLOPE_STEPS; step++) {
      const pair = maskSetFor(sampleShift) + step * TABLE_PAIR_BYTES;
      buildTable(pair, <f32>step / <f32>SLOPE_STEPS, sampleShift, false);
      buildTable(pair + VECTOR, <f32>step / <f32>SLOPE_STEPS, sampleShift, true);
    }
  }
  for (let row = 0; row <= 128; row++) {
    for (let i = 0; i < 16; i++) {
      const bits: i32 = (1 << max(0, min(8, row - 8 * i))) - 1;
      store<u8>(ROW_MASKS + 16 * row + i, bits);
    }
  }
}
