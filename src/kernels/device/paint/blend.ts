// Integer blending: each byte of a pixel moves towards a colour by a weight of 0 to 255.
// (x + 255) >> 8 stands for x / 255. It is exact for multiples of 255, so weights 0 and 255 lose nothing.
import { OPAQUE } from '../../shared/tiles';
import { highBytes } from '../vectors';

/** For each pixel row of a column's mask, covered samples x opacity. The high byte of each word is the weight. */
export function weightsOf(inside: v128, opacity: v128): v128 {
  return i16x8.mul(i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(inside)), opacity);
}

/** A word for each pixel row, from 0 to 255 x 256. */
export function coverageOf(inside: v128): v128 {
  return weightsOf(inside, i16x8.splat(<i16>OPAQUE));
}

/** Undoes `coverageOf`: how many of each pixel's samples are inside. */
export function samplesOf(coverage: v128): v128 {
  return i16x8.shr_u(i16x8.avgr_u(coverage, i16x8.splat(256)), 11);
}

export const FULL_COVERAGE: i32 = 16 * OPAQUE;

export function isFull(coverage: v128): bool {
  return !v128.any_true(v128.xor(coverage, i16x8.splat(<i16>FULL_COVERAGE)));
}

/** The weights of rows 0 to 3, each spread over its pixel's four bytes. */
export function lowerWeights(weights: v128): v128 {
  return i8x16.swizzle(weights, i8x16(1, 1, 1, 1, 3, 3, 3, 3, 5, 5, 5, 5, 7, 7, 7, 7));
}

export function upperWeights(weights: v128): v128 {
  return i8x16.swizzle(weights, i8x16(9, 9, 9, 9, 11, 11, 11, 11, 13, 13, 13, 13, 15, 15, 15, 15));
}

/** A multiply-add overwrites its sum. Loading the 255s afresh leaves the vector unit freer than copying them would. */
const ROUNDING = memory.data<u16>([255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255], 16);

/** a x b + 255 for the low eight bytes, in words. */
export function productLow(a: v128, b: v128): v128 {
  return i16x8.add(v128.load(ROUNDING), i16x8.extmul_low_i8x16_u(a, b));
}

export function productHigh(a: v128, b: v128): v128 {
  return i16x8.add(v128.load(ROUNDING + 16), i16x8.extmul_high_i8x16_u(a, b));
}

/** a x b / 255, for each byte. */
export function scaleBytes(a: v128, b: v128): v128 {
  return highBytes(productLow(a, b), productHigh(a, b));
}

function mixProducts(pixels: v128, low: v128, high: v128, keep: v128): v128 {
  return highBytes(
    i16x8.add(low, i16x8.extmul_low_i8x16_u(pixels, keep)),
    i16x8.add(high, i16x8.extmul_high_i8x16_u(pixels, keep)),
  );
}

export function mixPixels(pixels: v128, colours: v128, weights: v128): v128 {
  return mixProducts(pixels, productLow(colours, weights), productHigh(colours, weights), v128.not(weights));
}

/** Blends four pixels, given the products of colour and weight, and `keep`, the weight's complement. */
export function blendProducts(at: usize, low: v128, high: v128, keep: v128): void {
  v128.store(at, mixProducts(v128.load(at), low, high, keep));
}

export function blendPixels(at: usize, colours: v128, weights: v128): void {
  v128.store(at, mixPixels(v128.load(at), colours, weights));
}

export function blendColumn(at: usize, colour: v128, weights: v128): void {
  blendPixels(at, colour, lowerWeights(weights));
  blendPixels(at + 16, colour, upperWeights(weights));
}
