// Vector idioms that kernels share.

export const VECTOR: usize = 16;

/** Adding 2^23 to a float within 0..2^23 rounds it, and leaves the integer in the low bits. Such sums compare as integers. */
export const MAGIC: f32 = 8388608;
export const MAGIC_BITS: u32 = 0x4b000000;

export function zeros(): v128 {
  return i32x4.splat(0);
}

export function allSet(mask: v128): bool {
  return !v128.any_true(v128.not(mask));
}

export function clampInts(x: v128, least: v128, most: v128): v128 {
  return i32x4.min_s(i32x4.max_s(x, least), most);
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** `lane` is a literal. */
export function splatLane(x: v128, lane: i32): v128 {
  if (lane == 0) return v128.shuffle<u32>(x, x, 0, 0, 0, 0);
  if (lane == 1) return v128.shuffle<u32>(x, x, 1, 1, 1, 1);
  return lane == 2 ? v128.shuffle<u32>(x, x, 2, 2, 2, 2) : v128.shuffle<u32>(x, x, 3, 3, 3, 3);
}

export function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 0, 4, 1, 5);
}

export function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 2, 6, 3, 7);
}

export function evenLanes(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 0, 2, 4, 6);
}

export function oddLanes(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 1, 3, 5, 7);
}

export function zipLowWords(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

export function zipHighWords(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

export function evenWords(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
}

export function oddWords(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 1, 3, 5, 7, 9, 11, 13, 15);
}

/** The low half of each lane of `low`, under that of `high`. */
export function lowHalves(low: v128, high: v128): v128 {
  return v128.shuffle<u16>(low, high, 0, 8, 2, 10, 4, 12, 6, 14);
}

/** The low byte of each word of `low`, under that of `high`. */
export function lowBytes(low: v128, high: v128): v128 {
  return v128.shuffle<u8>(low, high, 0, 16, 2, 18, 4, 20, 6, 22, 8, 24, 10, 26, 12, 28, 14, 30);
}

/** The high byte of each word of `low`, under that of `high`. */
export function zipHighBytes(low: v128, high: v128): v128 {
  return v128.shuffle<u8>(low, high, 1, 17, 3, 19, 5, 21, 7, 23, 9, 25, 11, 27, 13, 29, 15, 31);
}

/** The lanes of `later`, each moved up by one, after the last of `earlier`. */
export function previous(earlier: v128, later: v128): v128 {
  return v128.shuffle<u32>(earlier, later, 3, 4, 5, 6);
}

/** The high byte of each word. */
export function highBytes(low: v128, high: v128): v128 {
  return v128.shuffle<u8>(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

/** Writes lane n of the four vectors at `at + n * stride`. Two rounds of zips, as V8 has no quick 64-bit shuffle. */
export function storeTransposed(at: usize, stride: usize, a: v128, b: v128, c: v128, d: v128): void {
  const acLow = zipLow(a, c);
  const acHigh = zipHigh(a, c);
  const bdLow = zipLow(b, d);
  const bdHigh = zipHigh(b, d);
  v128.store(at, zipLow(acLow, bdLow));
  v128.store(at + stride, zipHigh(acLow, bdLow));
  v128.store(at + 2 * stride, zipLow(acHigh, bdHigh));
  v128.store(at + 3 * stride, zipHigh(acHigh, bdHigh));
}

/** As `storeTransposed`, for four vectors in memory. `to` may be `from`. */
export function transposeSquare(to: usize, toStride: usize, from: usize, fromStride: usize): void {
  const third = v128.load(from + 2 * fromStride);
  storeTransposed(to, toStride, v128.load(from), v128.load(from + fromStride), third, v128.load(from + 3 * fromStride));
}

export function fillVectors(from: usize, end: usize, value: v128): void {
  for (let at = from; at < end; at += VECTOR) v128.store(at, value);
}
