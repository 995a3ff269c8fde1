// Blends a run of a tile's columns with their sources, through their coverage.
import { Blend } from '../../../shared/modes';
import { COLUMN_BYTES } from '../../../shared/tiles';
import { VECTOR } from '../../vectors';
import { blendPixels, lowerWeights, scaleBytes, upperWeights } from '../blend';
import { blendBytes, sourceOver } from './blend-modes';

export const WHITE: u32 = 0xffffffff;

/** Coverage from 0 to 255 x 256, rounded in its high bytes. */
export function roundedCoverage(at: usize): v128 {
  return i16x8.add(v128.load(at), i16x8.splat(128));
}

/** For source-over, coverage and tint are one factor. A factor of 255 changes nothing, so neither does leaving it out. */
function overColumns(
  pixels: usize,
  end: usize,
  sources: usize,
  tint: u32,
  coverage: usize,
  step: usize,
  scaled: bool,
  varies: bool,
): void {
  const tints = i32x4.splat(tint);
  let lower = scaleBytes(tints, lowerWeights(roundedCoverage(coverage)));
  let upper = scaleBytes(tints, upperWeights(roundedCoverage(coverage)));
  do {
    if (varies) {
      const weights = roundedCoverage(coverage);
      lower = scaleBytes(tints, lowerWeights(weights));
      upper = scaleBytes(tints, upperWeights(weights));
    }
    const second = v128.load(sources, VECTOR);
    const first = v128.load(sources);
    const high = sourceOver(scaled ? scaleBytes(second, upper) : second, v128.load(pixels, VECTOR));
    const low = sourceOver(scaled ? scaleBytes(first, lower) : first, v128.load(pixels));
    v128.store(pixels, high, VECTOR);
    v128.store(pixels, low);
    sources += COLUMN_BYTES;
    coverage += step;
  } while ((pixels += COLUMN_BYTES) < end);
}

/**
 * `full` says that every pixel is wholly covered.
 * @outOfLine
 */
export function compositeOver(
  pixels: usize,
  count: u32,
  sources: usize,
  tint: u32,
  coverage: usize,
  step: usize,
  full: bool,
): void {
  const end = pixels + count * COLUMN_BYTES;
  if (step != 0) overColumns(pixels, end, sources, tint, coverage, step, true, true);
  else if (full && tint == WHITE) overColumns(pixels, end, sources, tint, coverage, 0, false, false);
  else overColumns(pixels, end, sources, tint, coverage, 0, true, false);
}

/** @outOfLine */
export function tintColumns(sources: usize, count: u32, tint: u32): void {
  const tints = i32x4.splat(tint);
  for (const end = sources + count * COLUMN_BYTES; sources < end; sources += VECTOR) {
    v128.store(sources, scaleBytes(v128.load(sources), tints));
  }
}

/** What depends on the source alone is worked out once if it is `constant`. */
function blendLoop(results: usize, pixels: usize, bytes: usize, sources: usize, constant: bool, blend: Blend): void {
  const colour = v128.load(sources);
  let at: usize = 0;
  do {
    const upper = blendBytes(
      blend,
      constant ? colour : v128.load(sources + at, VECTOR),
      v128.load(pixels + at, VECTOR),
    );
    const lower = blendBytes(blend, constant ? colour : v128.load(sources + at), v128.load(pixels + at));
    v128.store(results + at, upper, VECTOR);
    v128.store(results + at, lower);
  } while ((at += COLUMN_BYTES) < bytes);
}

function blendEach(results: usize, pixels: usize, bytes: usize, sources: usize, step: usize, blend: Blend): void {
  if (step == 0) blendLoop(results, pixels, bytes, sources, true, blend);
  else blendLoop(results, pixels, bytes, sources, false, blend);
}

/**
 * Any mode of `blendBytes`, as if coverage were full.
 * @outOfLine
 */
export function blendColumns(
  results: usize,
  pixels: usize,
  count: u32,
  sources: usize,
  step: usize,
  blend: Blend,
): void {
  const bytes: usize = count * COLUMN_BYTES;
  if (blend == Blend.Src) blendEach(results, pixels, bytes, sources, step, Blend.Src);
  else if (blend == Blend.SrcOver) blendEach(results, pixels, bytes, sources, step, Blend.SrcOver);
  else if (blend == Blend.DstOver) blendEach(results, pixels, bytes, sources, step, Blend.DstOver);
  else if (blend == Blend.SrcIn) blendEach(results, pixels, bytes, sources, step, Blend.SrcIn);
  else if (blend == Blend.DstIn) blendEach(results, pixels, bytes, sources, step, Blend.DstIn);
  else if (blend == Blend.SrcOut) blendEach(results, pixels, bytes, sources, step, Blend.SrcOut);
  else if (blend == Blend.DstOut) blendEach(results, pixels, bytes, sources, step, Blend.DstOut);
  else if (blend == Blend.SrcAtop) blendEach(results, pixels, bytes, sources, step, Blend.SrcAtop);
  else if (blend == Blend.DstAtop) blendEach(results, pixels, bytes, sources, step, Blend.DstAtop);
  else if (blend == Blend.Xor) blendEach(results, pixels, bytes, sources, step, Blend.Xor);
  else if (blend == Blend.Additive) blendEach(results, pixels, bytes, sources, step, Blend.Additive);
  else if (blend == Blend.Multiply) blendEach(results, pixels, bytes, sources, step, Blend.Multiply);
  else if (blend == Blend.Screen) blendEach(results, pixels, bytes, sources, step, Blend.Screen);
  else if (blend == Blend.Darken) blendEach(results, pixels, bytes, sources, step, Blend.Darken);
  else if (blend == Blend.Lighten) blendEach(results, pixels, bytes, sources, step, Blend.Lighten);
  else if (blend == Blend.Overlay) blendEach(results, pixels, bytes, sources, step, Blend.Overlay);
  else if (blend == Blend.HardLight) blendEach(results, pixels, bytes, sources, step, Blend.HardLight);
  else if (blend == Blend.Exclusion) blendEach(results, pixels, bytes, sources, step, Blend.Exclusion);
  else blendEach(results, pixels, bytes, sources, step, Blend.Difference);
}

/** @outOfLine */
export function mixColumns(pixels: usize, count: u32, blended: usize, coverage: usize, step: usize): void {
  for (
    const end = pixels + count * COLUMN_BYTES;
    pixels < end;
    pixels += COLUMN_BYTES, blended += COLUMN_BYTES, coverage += step
  ) {
    const weights = roundedCoverage(coverage);
    blendPixels(pixels + VECTOR, v128.load(blended, VECTOR), upperWeights(weights));
    blendPixels(pixels, v128.load(blended), lowerWeights(weights));
  }
}
