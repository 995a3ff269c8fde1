// Exact gradients: each pixel's colour is interpolated between its own two stops.
import { Spread } from '../../../shared/modes';
import { Gradient, RampSegment } from '../../layouts/shading';
import { ones } from '../../pixels/channels';
import { quadAt } from '../../pixels/quad';
import { bytesOf } from '../../records';
import { addProduct, zipHigh, zipLow } from '../../vectors';
import { formAt } from '../texels';
import { columnsOf, rowsOf } from './positions';
import { twoCircleOffset } from './two-circles';

function spreadOut(offset: v128, spread: Spread): v128 {
  if (spread == Spread.Repeat) return f32x4.sub(offset, f32x4.floor(offset));
  if (spread == Spread.Pad) return offset;
  const evens = f32x4.nearest(f32x4.mul(offset, f32x4.splat(0.5)));
  return f32x4.abs(f32x4.sub(offset, f32x4.add(evens, evens)));
}

/** Red, green, blue and alpha, from the last segment that starts at or before `offset`, or else the first. */
function colourAt(segments: usize, count: u32, offset: f32): v128 {
  while (count > 1) {
    const middle = segments + (count >> 1) * bytesOf<RampSegment>();
    segments = select<usize>(middle, segments, changetype<RampSegment>(middle).offset <= offset);
    count -= count >> 1;
  }
  const segment = changetype<RampSegment>(segments);
  return addProduct(segment.colour, segment.slope, f32x4.splat(max<f32>(offset - segment.offset, 0)));
}

/** @outOfLine */
export function shadeGradient(quads: usize, count: u32, gradient: Gradient, column: u32, lowerRows: v128): void {
  const segments = gradient.segments;
  const segmentCount = gradient.segmentCount;
  for (let i: u32 = 0; i < count; i++) {
    const x = columnsOf(column, i);
    const y = rowsOf(lowerRows, i);
    const u = formAt(gradient.ux, gradient.uy, gradient.u0, x, y);
    const v = formAt(gradient.vx, gradient.vy, gradient.v0, x, y);
    const t = formAt(gradient.tx, gradient.ty, gradient.t0, x, y);
    const offset = gradient.cone
      ? twoCircleOffset(gradient, t, u, v)
      : f32x4.add(t, f32x4.sqrt(addProduct(f32x4.mul(u, u), v, v)));
    const painted = f32x4.ne(offset, f32x4.splat(gradient.cone ? -Infinity : NaN));
    const spread = spreadOut(offset, gradient.spread);
    // Overflow gives NaN, which the comparison turns into 0.
    const offsets = f32x4.min(v128.and(spread, f32x4.eq(spread, spread)), ones());

    const first = colourAt(segments, segmentCount, f32x4.extract_lane(offsets, 0));
    const second = colourAt(segments, segmentCount, f32x4.extract_lane(offsets, 1));
    const third = colourAt(segments, segmentCount, f32x4.extract_lane(offsets, 2));
    const fourth = colourAt(segments, segmentCount, f32x4.extract_lane(offsets, 3));
    const evenLow = zipLow(first, third);
    const oddLow = zipLow(second, fourth);
    const evenHigh = zipHigh(first, third);
    const oddHigh = zipHigh(second, fourth);
    const alpha = v128.and(zipHigh(evenHigh, oddHigh), painted);
    const weight = gradient.straight ? alpha : v128.and(ones(), painted);
    quadAt(quads, i).setWeighted(
      zipLow(evenLow, oddLow),
      zipHigh(evenLow, oddLow),
      zipLow(evenHigh, oddHigh),
      alpha,
      weight,
    );
  }
}
