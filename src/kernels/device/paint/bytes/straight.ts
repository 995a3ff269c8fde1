// Source-over of one colour on a surface of straight bytes. A pixel's colour moves by the source's share of the new
// alpha, 1 / (1 + da (1 - sa) / sa). For an opaque pixel that is just sa.
import { COLUMN_BYTES } from '../../../shared/tiles';
import { allOpaque, spreadByte } from '../../pixels/alpha';
import { ALPHA, channelFloats, ones, roundedProduct } from '../../pixels/channels';
import { addProduct, VECTOR } from '../../vectors';
import { lowerWeights, mixPixels, scaleBytes, upperWeights } from '../blend';
import { roundedCoverage } from './compositing';

/** (1 - sa) / sa, for each byte of da. */
function oddsAgainst(opacity: v128): v128 {
  const sa = f32x4.max(channelFloats(opacity, ALPHA), f32x4.splat(1e-9));
  return f32x4.sub(f32x4.div(ones(), sa), f32x4.splat(1 / 255.0));
}

/** The trace of alpha keeps the share at 0 where there is no source either. */
function divisorOf(pixels: v128, odds: v128): v128 {
  return addProduct(ones(), f32x4.max(channelFloats(pixels, ALPHA), f32x4.splat(1e-3)), odds);
}

/** The share a b for a pixel's colour, and the source's own alpha for its alpha. */
function weightsOf(a: v128, b: v128, opacity: v128): v128 {
  return v128.bitselect(opacity, spreadByte(roundedProduct(a, b), 0), i32x4.splat(0xff000000));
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
      const highDivisor = divisorOf(high, varies ? oddsAgainst(upper) : upperOdds);
      const lowDivisor = divisorOf(low, varies ? oddsAgainst(lower) : lowerOdds);
      // One division serves both.
      const overBoth = f32x4.div(f32x4.splat(255), f32x4.mul(highDivisor, lowDivisor));
      highWeights = weightsOf(overBoth, lowDivisor, upper);
      lowWeights = weightsOf(overBoth, highDivisor, lower);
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
