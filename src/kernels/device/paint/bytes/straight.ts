// Source-over of one colour on a surface of straight bytes. A pixel's colour moves by the source's share of the new
// alpha, 1 / (1 + da (1 - sa) / sa). For an opaque pixel that is just sa.
import { COLUMN_BYTES } from '../../../shared/tiles';
import { allOpaque, spreadByte } from '../../pixels/alpha';
import { ALPHA, channelFloats, ones } from '../../pixels/channels';
import { addProduct, MAGIC, VECTOR } from '../../vectors';
import { lowerWeights, mixPixels, scaleBytes, upperWeights } from '../blend';
import { roundedCoverage } from './compositing';

/** (1 - sa) / sa, for each byte of da. */
function oddsAgainst(opacity: v128): v128 {
  const sa = f32x4.max(channelFloats(opacity, ALPHA), f32x4.splat(1e-9));
  return f32x4.sub(f32x4.div(ones(), sa), f32x4.splat(1 / 255.0));
}

function weightsOver(pixels: v128, opacity: v128, odds: v128): v128 {
  // The trace of alpha keeps the share at 0 where there is no source either.
  const da = f32x4.max(channelFloats(pixels, ALPHA), f32x4.splat(1e-3));
  const share = f32x4.add(f32x4.splat(MAGIC), f32x4.div(f32x4.splat(255), addProduct(ones(), da, odds)));
  return v128.bitselect(opacity, spreadByte(share, 0), i32x4.splat(0xff000000));
}

function overColumns(pixels: usize, end: usize, straight: u32, coverage: usize, varies: bool): void {
  const colour = i32x4.splat(straight | 0xff000000);
  const alpha = i8x16.splat(<i8>(straight >> 24));
  let opacity = scaleBytes(roundedCoverage(coverage), alpha);
  let lower = lowerWeights(opacity);
  let upper = upperWeights(opacity);
  const lowerOdds = oddsAgainst(lower);
  const upperOdds = oddsAgainst(upper);
  do {
    if (varies) {
      opacity = scaleBytes(roundedCoverage(coverage), alpha);
      lower = lowerWeights(opacity);
      upper = upperWeights(opacity);
      coverage += VECTOR;
    }
    const high = v128.load(pixels, VECTOR);
    const low = v128.load(pixels);
    let highWeights = upper;
    let lowWeights = lower;
    if (!allOpaque(v128.and(low, high))) {
      highWeights = weightsOver(high, upper, varies ? oddsAgainst(upper) : upperOdds);
      lowWeights = weightsOver(low, lower, varies ? oddsAgainst(lower) : lowerOdds);
    }
    v128.store(pixels, mixPixels(high, colour, highWeights), VECTOR);
    v128.store(pixels, mixPixels(low, colour, lowWeights));
  } while ((pixels += COLUMN_BYTES) < end);
}

/** @outOfLine */
export function colourOverStraight(pixels: usize, count: u32, straight: u32, coverage: usize, step: usize): void {
  const end = pixels + count * COLUMN_BYTES;
  if (step == 0) overColumns(pixels, end, straight, coverage, false);
  else overColumns(pixels, end, straight, coverage, true);
}
