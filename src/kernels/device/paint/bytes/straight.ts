// Source-over on a surface of straight bytes. A pixel's colour moves by the source's share of the new alpha,
// sa / (sa + da (1 - sa)), and its alpha moves towards 1 by sa. For an opaque pixel the two are the same.
import { COLUMN_BYTES } from '../../../shared/tiles';
import { allOpaque, spreadAlpha } from '../../pixels/alpha';
import { ALPHA, channelFloats } from '../../pixels/channels';
import { addProduct, lowBytes, MAGIC, VECTOR } from '../../vectors';
import { lowerWeights, mixPixels, scaleBytes, upperWeights } from '../blend';
import { storeColumn } from '../colour-blocks';
import { roundedCoverage } from './compositing';

/** `opacity` has sa in every byte of a pixel. The result has the share in its colour bytes, and sa in its last. */
function weightsOver(pixels: v128, opacity: v128): v128 {
  const sa = channelFloats(opacity, ALPHA);
  // The trace of alpha keeps the share at 0 where there is no source either.
  const newAlpha = addProduct(
    f32x4.add(f32x4.mul(sa, f32x4.splat(1 / 255.0)), f32x4.splat(1e-9)),
    channelFloats(pixels, ALPHA),
    f32x4.mul(f32x4.sub(f32x4.splat(255), sa), f32x4.splat(1 / 65025.0)),
  );
  const share = f32x4.add(f32x4.div(sa, newAlpha), f32x4.splat(MAGIC));
  return i8x16.swizzle(lowBytes(share, opacity), i32x4(0x01000000, 0x05040404, 0x09080808, 0x0d0c0c0c));
}

function opaque(colours: v128): v128 {
  return v128.or(colours, i32x4.splat(0xff000000));
}

/** Four straight colours over four pixels, through `coverage`, which fills each pixel's bytes. */
export function overStraight(colours: v128, coverage: v128, pixels: v128): v128 {
  const opacity = scaleBytes(spreadAlpha(colours), coverage);
  return mixPixels(pixels, opaque(colours), allOpaque(pixels) ? opacity : weightsOver(pixels, opacity));
}

function isOpaqueColumn(pixels: usize): bool {
  return allOpaque(v128.and(v128.load(pixels), v128.load(pixels + VECTOR)));
}

function overColumn(pixels: usize, colour: v128, opacity: v128, isOpaque: bool): void {
  const lower = lowerWeights(opacity);
  const upper = upperWeights(opacity);
  const low = v128.load(pixels);
  const high = v128.load(pixels + VECTOR);
  storeColumn(
    pixels,
    mixPixels(low, colour, isOpaque ? lower : weightsOver(low, lower)),
    mixPixels(high, colour, isOpaque ? upper : weightsOver(high, upper)),
  );
}

/** Paints columns for as long as they are opaque, or are not. V8 lifts nothing out of a branch within a loop. */
function overLikeColumns(pixels: usize, end: usize, colour: v128, opacity: v128, isOpaque: bool): usize {
  do overColumn(pixels, colour, opacity, isOpaque);
  while ((pixels += COLUMN_BYTES) < end && isOpaqueColumn(pixels) == isOpaque);
  return pixels;
}

/** @outOfLine */
export function colourOverStraight(pixels: usize, count: u32, straight: u32, coverage: usize, step: usize): void {
  const end = pixels + count * COLUMN_BYTES;
  const colour = opaque(i32x4.splat(straight));
  const alpha = i8x16.splat(<i8>(straight >> 24));
  do {
    const opacity = scaleBytes(roundedCoverage(coverage), alpha);
    const endOfOpacity = step == 0 ? end : pixels + COLUMN_BYTES;
    if (isOpaqueColumn(pixels)) pixels = overLikeColumns(pixels, endOfOpacity, colour, opacity, true);
    else pixels = overLikeColumns(pixels, endOfOpacity, colour, opacity, false);
    coverage += step;
  } while (pixels < end);
}
