// A run of pixels from any encoding to any other, by the rules of section 12.1. Channels are clamped on the way.
import { FIXED_ONE, Storage } from '../../shared/filters';
import { FormatTrait } from '../../shared/pixels';
import { Encoding } from '../layouts/filters';
import { clampToAlpha, premultiply, unpremultiply } from '../pixels/alpha';
import { ALPHA, BLUE, clampTo, GREEN, ones, reciprocalOfAlpha, RED, roundedProduct } from '../pixels/channels';
import { changeSpace, luminance } from '../pixels/gamma';
import { decodeChannel, EIGHT_BITS_EACH, encodePixels, levelsOf, topsOf, unitsOf } from '../pixels/levels';
import { quadAt } from '../pixels/quad';
import { evenLanes, lowHalves, oddLanes, storeTransposed, VECTOR, zipHigh, zipLow } from '../vectors';

const FIXED_PER_BYTE: i32 = FIXED_ONE / 255;
const Q15_BYTES_PER_FIXED: i32 = (1 << 15) / FIXED_PER_BYTE;

export function bytesPerPixel(storage: Storage): usize {
  return 4 << min<u32>(storage, Storage.Floats);
}

function fromFixed(levels: v128): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(levels), f32x4.splat(1 / <f32>FIXED_ONE));
}

/** Two channels of four pixels, side by side. */
function toFixedPairs(first: v128, second: v128): v128 {
  const one = f32x4.splat(<f32>FIXED_ONE);
  return lowHalves(roundedProduct(first, one), roundedProduct(second, one));
}

function storeFixed(at: usize, red: v128, green: v128, blue: v128, alpha: v128): void {
  const redGreen = toFixedPairs(red, green);
  const blueAlpha = toFixedPairs(blue, alpha);
  v128.store(at, zipLow(redGreen, blueAlpha));
  v128.store(at, zipHigh(redGreen, blueAlpha), 16);
}

function repeatsLastGroup(source: usize, storage: Storage): bool {
  const bytes = 4 * bytesPerPixel(storage);
  for (let at = source; at < source + bytes; at += VECTOR) {
    if (v128.any_true(v128.xor(v128.load(at), v128.load(at - bytes)))) return false;
  }
  return true;
}

function recodeInFloats(
  target: usize,
  to: Encoding,
  toStorage: Storage,
  source: usize,
  from: Encoding,
  fromStorage: Storage,
  count: i32,
): void {
  const fromMaxima = from.maxima;
  const fromUnits = unitsOf(fromMaxima);
  const maxima = to.maxima;
  const tops = topsOf(maxima);
  const units = unitsOf(maxima);
  const missing = i32x4.splat(to.missing);
  const fromPremultiplied = (from.traits & FormatTrait.Premultiplied) != 0;
  const premultiplied = (to.traits & FormatTrait.Premultiplied) != 0;
  const fromLinear = (from.traits & FormatTrait.Linear) != 0;
  const linear = (to.traits & FormatTrait.Linear) != 0;
  const grey = (to.traits & FormatTrait.Luminance) != 0;
  const recolours = grey || linear != fromLinear;
  const straightens = fromPremultiplied && (recolours || !premultiplied);
  const multiplies = premultiplied && (recolours || !fromPremultiplied);
  const reuses = recolours && target != source;

  for (
    const total = count;
    count > 0;
    count -= 4, source += 4 * bytesPerPixel(fromStorage), target += 4 * bytesPerPixel(toStorage)
  ) {
    // Gamma is dear, and vector art is mostly flat.
    if (reuses && count != total && repeatsLastGroup(source, fromStorage)) {
      const bytes = 4 * bytesPerPixel(toStorage);
      for (let at = target; at < target + bytes; at += VECTOR) v128.store(at, v128.load(at - bytes));
      continue;
    }
    let red: v128, green: v128, blue: v128, alpha: v128;
    if (fromStorage == Storage.Bytes) {
      const levels = fromPremultiplied ? clampToAlpha(v128.load(source)) : levelsOf(v128.load(source), fromMaxima);
      red = decodeChannel(levels, RED, fromUnits);
      green = decodeChannel(levels, GREEN, fromUnits);
      blue = decodeChannel(levels, BLUE, fromUnits);
      alpha = decodeChannel(levels, ALPHA, fromUnits);
    } else {
      const first = v128.load(source);
      const second = v128.load(source, 16);
      if (fromStorage == Storage.Fixed) {
        red = fromFixed(v128.and(evenLanes(first, second), i32x4.splat(0xffff)));
        green = fromFixed(i32x4.shr_u(evenLanes(first, second), 16));
        blue = fromFixed(v128.and(oddLanes(first, second), i32x4.splat(0xffff)));
        alpha = fromFixed(i32x4.shr_u(oddLanes(first, second), 16));
      } else if (fromStorage == Storage.Floats) {
        const third = v128.load(source, 32);
        const fourth = v128.load(source, 48);
        red = zipLow(zipLow(first, third), zipLow(second, fourth));
        green = zipHigh(zipLow(first, third), zipLow(second, fourth));
        blue = zipLow(zipHigh(first, third), zipHigh(second, fourth));
        alpha = zipHigh(zipHigh(first, third), zipHigh(second, fourth));
      } else {
        red = first;
        green = second;
        blue = v128.load(source, 32);
        alpha = v128.load(source, 48);
      }
      alpha = clampTo(alpha, ones());
      const most = fromPremultiplied ? alpha : ones();
      red = clampTo(red, most);
      green = clampTo(green, most);
      blue = clampTo(blue, most);
    }

    if (straightens) {
      const factor = reciprocalOfAlpha(alpha);
      red = f32x4.mul(red, factor);
      green = f32x4.mul(green, factor);
      blue = f32x4.mul(blue, factor);
    }
    // Black is the same in every space, and shadows and empty margins are much of what filters see.
    if (recolours && v128.any_true(v128.or(v128.or(red, green), blue))) {
      if (grey) {
        red = green = blue = luminance(red, green, blue, fromLinear, linear);
      } else {
        red = changeSpace(red, fromLinear, linear);
        green = changeSpace(green, fromLinear, linear);
        blue = changeSpace(blue, fromLinear, linear);
      }
    }
    if (multiplies) {
      red = f32x4.mul(red, alpha);
      green = f32x4.mul(green, alpha);
      blue = f32x4.mul(blue, alpha);
    }

    if (toStorage == Storage.Bytes) {
      v128.store(target, v128.or(encodePixels(red, green, blue, alpha, maxima, tops, units), missing));
    } else if (toStorage == Storage.Fixed) {
      storeFixed(target, red, green, blue, alpha);
    } else if (toStorage == Storage.Floats) {
      storeTransposed(target, VECTOR, red, green, blue, alpha);
    } else {
      quadAt(target).set(red, green, blue, alpha);
    }
  }
}

/** @outOfLine */
function recodeAny(target: usize, to: Encoding, source: usize, from: Encoding, count: i32): void {
  recodeInFloats(target, to, to.storage, source, from, from.storage, count);
}

/** @outOfLine */
function stageBytes(target: usize, to: Encoding, source: usize, from: Encoding, count: i32): void {
  recodeInFloats(target, to, Storage.Staged, source, from, Storage.Bytes, count);
}

/** @outOfLine */
function unstageBytes(target: usize, to: Encoding, source: usize, from: Encoding, count: i32): void {
  recodeInFloats(target, to, Storage.Bytes, source, from, Storage.Staged, count);
}

function widenBytes(target: usize, source: usize, count: i32): void {
  const factor = i8x16.splat(<i8>FIXED_PER_BYTE);
  for (const end = source + 4 * count; source < end; source += VECTOR, target += 2 * VECTOR) {
    const pixels = v128.load(source);
    v128.store(target, i16x8.extmul_low_i8x16_u(pixels, factor));
    v128.store(target, i16x8.extmul_high_i8x16_u(pixels, factor), 16);
  }
}

function narrowFixed(source: usize): v128 {
  const factor = i16x8.splat(<i16>Q15_BYTES_PER_FIXED);
  const low = i16x8.q15mulr_sat_s(v128.load(source), factor);
  return i8x16.narrow_i16x8_u(low, i16x8.q15mulr_sat_s(v128.load(source, 16), factor));
}

function copyToBytes(target: usize, to: Encoding, source: usize, from: Encoding, storage: Storage, count: i32): void {
  const fromPremultiplied = (from.traits & FormatTrait.Premultiplied) != 0;
  const premultiplied = (to.traits & FormatTrait.Premultiplied) != 0;
  const missing = i32x4.splat(to.missing);
  for (const end = target + 4 * count; target < end; target += VECTOR, source += 4 * bytesPerPixel(storage)) {
    let pixels = storage == Storage.Fixed ? narrowFixed(source) : v128.load(source);
    if (fromPremultiplied) pixels = premultiplied ? clampToAlpha(pixels) : unpremultiply(pixels);
    else if (premultiplied) pixels = premultiply(pixels);
    v128.store(target, v128.or(pixels, missing));
  }
}

/**
 * Works in whole groups of four, and so may overrun. `target` may be `source` if its pixels are no larger.
 * @outOfLine
 */
export function recodeRun(target: usize, to: Encoding, source: usize, from: Encoding, count: i32): void {
  const eightBits = (from.maxima & to.maxima) == EIGHT_BITS_EACH;
  const sameSpace = eightBits && ((from.traits ^ to.traits) & ~FormatTrait.Premultiplied) == 0;
  const alike = eightBits && from.traits == to.traits;
  if (to.storage == Storage.Bytes) {
    if (from.storage == Storage.Staged) unstageBytes(target, to, source, from, count);
    else if (alike && from.storage == Storage.Fixed) copyToBytes(target, to, source, from, Storage.Fixed, count);
    else if (sameSpace && from.storage == Storage.Bytes) copyToBytes(target, to, source, from, Storage.Bytes, count);
    else recodeAny(target, to, source, from, count);
  } else if (from.storage == Storage.Bytes && to.storage == Storage.Staged) {
    stageBytes(target, to, source, from, count);
  } else if (alike && from.storage == Storage.Bytes && to.storage == Storage.Fixed) {
    widenBytes(target, source, count);
  } else {
    recodeAny(target, to, source, from, count);
  }
}
