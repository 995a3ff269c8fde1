// Schilling's subpixel masks: which of a column's 128 samples lie right of an edge, by two table look-ups.
//
// A pixel has 16 sample rows with one sample each. Bit j of byte i of a column is the strip's sample row r = 8i + j, and
// in column c that sample lies at
//
//   c + 1/2 + (p - 3.5) / 8 + h / 32      p is queen j of the byte's half of the pixel; h is -1 below and +1 above.
//
// It is right of the edge x(r) = x(0) + m r when that exceeds x(r). With k = 2 / (|m| + 1/8) and q = k m, this reads
//
//   k (c + 1/2 - x(3.5)) - 8 i q + h k / 32  >  q (j - 3.5) - (2 - |q|) (p - 3.5)
//
// The left side is one "distance" for each byte, which grows by k from column to column. The right side depends on the
// slope alone and lies within +-7. So for each q and each half, 16 bytes indexed by floor(distance + 8) hold the answer.
import { MASK_TABLES } from '../../shared/global-tables';
import { QUEENS_16_LOWER, QUEENS_16_UPPER } from '../../shared/samples';

/** Tables are this many to a unit of q, which lies within +-2. */
const SLOPE_STEPS = 32;
const TABLE_PAIR_BYTES = 32;
/** A plot holds q as an integer, at this scale. */
export const SLOPE_SCALE: f32 = 8191;

/** The lower half's table, followed by the upper half's, for q x SLOPE_SCALE. */
export function maskTablesFor(scaledSlope: i32): usize {
  return MASK_TABLES + <usize>((scaledSlope + 2 * 8192 + 128) >> 8) * TABLE_PAIR_BYTES;
}

function samplesRightOf(q: f64, distance: f64, queens: u32): u32 {
  let bits: u32 = 0;
  for (let j = 0; j < 8; j++) {
    const p = <f64>((queens >> (4 * j)) & 7);
    if (distance > q * (<f64>j - 3.5) - (2 - abs(q)) * (p - 3.5)) bits |= 1 << j;
  }
  return bits;
}

export function buildMaskTables(): void {
  for (let step = 0; step <= 4 * SLOPE_STEPS; step++) {
    const q = <f64>step / SLOPE_STEPS - 2;
    for (let index = 0; index < 16; index++) {
      const entry = MASK_TABLES + step * TABLE_PAIR_BYTES + index;
      const middleDistance = <f64>index + 0.5 - 8;
      store<u8>(entry, samplesRightOf(q, middleDistance, QUEENS_16_LOWER));
      store<u8>(entry + 16, samplesRightOf(q, middleDistance, QUEENS_16_UPPER));
    }
  }
}
