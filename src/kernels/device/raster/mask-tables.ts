// Schilling's subpixel masks: which of a column's 128 samples lie right of an edge, by two table look-ups.
//
// A pixel has 16 sample rows with one sample each. Bit j of byte i of a column is the strip's sample row r = 8i + j, and
// in column c that sample lies at
//
//   c + 1/2 + (p - 3.5) / 8 + h / 32      p is queen j of the byte's half of the pixel; h is -1 below and +1 above.
//
// It is right of the edge x(r) = x(0) + m r when that exceeds x(r). With k = 2 / (|m| + 1/8) and q = k m, this reads
//
//   k (c + 1/2 - x(67.5)) - 8 (i - 8) q  >  q (j - 3.5) - (2 - |q|) (p - 3.5 + h / 4)
//
// The left side is one "distance" for each byte, which grows by k from column to column. The right side depends on the
// slope alone and lies within +-7.5. So for each q and each half, 16 bytes indexed by floor(distance + 7.5) give the bits.
import { MASK_TABLES, ROW_MASKS } from '../../shared/global-tables';
import { QUEENS_16_LOWER, QUEENS_16_UPPER } from '../../shared/samples';
import { VECTOR } from '../vectors';

/** Tables are this many to a unit of q, which lies within +-2. */
const SLOPE_STEPS = 64;
const TABLE_PAIR_BYTES = 32;
/** A plot holds q and distances as integers, at these scales. The top 16 bits of a distance are in 1/128. */
export const SLOPE_SCALE: f32 = 8 * 128;
export const DISTANCE_SCALE: f32 = 128 * 65536;
/** The row at the middle of byte 8, whose distance a plot holds. */
export const CENTRE_ROW: f32 = 67.5;
/** From a distance to a table index. The extra is half a unit of the plotter's 16 bits, which truncate. */
export const INDEX_BIAS: f32 = 7.5 + 1.0 / 256;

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

function samplesRightOf(q: f64, distance: f64, queens: u32, h: f64): u32 {
  let bits: u32 = 0;
  for (let j = 0; j < 8; j++) {
    const p = <f64>((queens >> (4 * j)) & 7);
    if (distance > q * (<f64>j - 3.5) - (2 - abs(q)) * (p - 3.5 + h / 4)) bits |= 1 << j;
  }
  return bits;
}

export function buildMaskTables(): void {
  for (let step = 0; step <= 4 * SLOPE_STEPS; step++) {
    const q = <f64>step / SLOPE_STEPS - 2;
    for (let index = 0; index < 16; index++) {
      const entry = MASK_TABLES + step * TABLE_PAIR_BYTES + index;
      const middleDistance = <f64>index + 0.5 - 7.5;
      store<u8>(entry, samplesRightOf(q, middleDistance, QUEENS_16_LOWER, -1));
      store<u8>(entry + 16, samplesRightOf(q, middleDistance, QUEENS_16_UPPER, 1));
    }
  }
  for (let row = 0; row <= 128; row++) {
    for (let i = 0; i < 16; i++) {
      const bits: i32 = (1 << max(0, min(8, row - 8 * i))) - 1;
      store<u8>(ROW_MASKS + 16 * row + i, bits);
    }
  }
}
