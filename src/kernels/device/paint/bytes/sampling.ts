// An image under any transform, as premultiplied bytes in the order of a tile's columns. One pass locates the pixels as
// if the image were padded, and a second fetches them. Those few that have to tile otherwise are then redone.
import { Tiling } from '../../../shared/modes';
import { Filter, Mapping } from '../../../shared/pixels';
import { COLUMN_BYTES } from '../../../shared/tiles';
import { Sampler } from '../../layouts/shading';
import { premultiplied, spreadByte } from '../../pixels/alpha';
import { ones } from '../../pixels/channels';
import { addProduct, clampInts, evenLanes, lowBytes, MAGIC, MAGIC_BITS, oddLanes, VECTOR } from '../../vectors';
import { formAt, loadFour, reciprocalOfDepth, rowAddresses, rowsFrom, texelAddresses, withinPeriod } from '../texels';
import { sampleQuad } from './any-quad';
import { interpolate } from './interpolation';

/** Of two addresses in a word. */
const EITHER_ODD: u64 = 0x100000001;

/** A coordinate in 1/256 of a pixel, above `MAGIC_BITS`. Its whole part is the filter's first pixel. */
function magicSteps(coordinate: v128, side: i32, tiling: Tiling, nearest: bool): v128 {
  const near = withinPeriod(coordinate, side, tiling);
  const mirrored = tiling == Tiling.Reflect ? f32x4.abs(near) : near;
  if (nearest) return addProduct(f32x4.splat(MAGIC), f32x4.floor(mirrored), f32x4.splat(256));
  return addProduct(f32x4.splat(MAGIC - 128), mirrored, f32x4.splat(256));
}

/**
 * For four rows of each column, writes the addresses of the first pixels, and the fractions across and up. An address is
 * odd if padding is not what its pixel needs. At the last column or row the fraction is 0, so what lies past is not used.
 */
function locate(
  addresses: usize,
  fractions: usize,
  bytes: usize,
  sampler: Sampler,
  column: u32,
  rows: v128,
  tiling: Tiling,
  projective: bool,
): void {
  const nearest = sampler.filter == Filter.Nearest;
  const width: i32 = sampler.width;
  const height: i32 = sampler.height;
  const stride = sampler.stride;
  const origin = sampler.pixels - (MAGIC_BITS >> 8) * (stride + 4);
  const first = i32x4.splat(MAGIC_BITS);
  const right = i32x4.splat(MAGIC_BITS + 256 * (width - 1));
  const top = i32x4.splat(MAGIC_BITS + 256 * (height - 1));
  const ux = f32x4.splat(sampler.ux);
  const vx = f32x4.splat(sampler.vx);
  const wx = f32x4.splat(sampler.wx);
  const u0 = formAt(0, sampler.uy, sampler.u0, rows, rows);
  const v0 = formAt(0, sampler.vy, sampler.v0, rows, rows);
  const w0 = formAt(0, sampler.wy, sampler.w0, rows, rows);
  const one = ones();
  let columns = f32x4.splat(<f32>column);
  let at: usize = 0;
  do {
    const overW = projective ? reciprocalOfDepth(addProduct(w0, wx, columns)) : one;
    const u = addProduct(u0, ux, columns);
    const v = addProduct(v0, vx, columns);
    const freeX = magicSteps(projective ? f32x4.mul(u, overW) : u, width, tiling, nearest);
    const freeY = magicSteps(projective ? f32x4.mul(v, overW) : v, height, tiling, nearest);
    const x = clampInts(freeX, first, right);
    const y = clampInts(freeY, first, top);
    let found = texelAddresses(rowAddresses(origin, stride, i32x4.shr_u(y, 8)), i32x4.shr_u(x, 8));
    if (tiling == Tiling.Fill || tiling == Tiling.Repeat) {
      found = i32x4.add(found, i32x4.add(i32x4.splat(1), v128.and(i32x4.eq(x, freeX), i32x4.eq(y, freeY))));
    }
    v128.store(addresses + at, found);
    v128.store(fractions + at, lowBytes(x, y));
    columns = f32x4.add(columns, one);
  } while ((at += COLUMN_BYTES) < bytes);
}

/** @outOfLine */
function locateHalf(addresses: usize, fractions: usize, bytes: usize, sampler: Sampler, column: u32, rows: v128): void {
  const tiling: Tiling = sampler.tiling;
  if (sampler.mapping == Mapping.Projective)
    locate(addresses, fractions, bytes, sampler, column, rows, Tiling.Pad, true);
  else if (tiling == Tiling.Pad) locate(addresses, fractions, bytes, sampler, column, rows, Tiling.Pad, false);
  else if (tiling == Tiling.Fill) locate(addresses, fractions, bytes, sampler, column, rows, Tiling.Fill, false);
  else if (tiling == Tiling.Repeat) locate(addresses, fractions, bytes, sampler, column, rows, Tiling.Repeat, false);
  else locate(addresses, fractions, bytes, sampler, column, rows, Tiling.Reflect, false);
}

function twoPairs(addresses: u64, offset: usize): v128 {
  return v128.load64_lane(<usize>(addresses >>> 32) + offset, v128.load64_zero(<usize>addresses + offset), 1);
}

/** Between the pixels at four addresses, given two to a word, and their right-hand neighbours. */
function betweenPairs(low: u64, high: u64, offset: usize, across: v128, straight: bool): v128 {
  const first = twoPairs(low, offset);
  const second = twoPairs(high, offset);
  return interpolate(
    premultiplied(evenLanes(first, second), straight),
    premultiplied(oddLanes(first, second), straight),
    across,
    false,
  );
}

/** Replaces the fractions at `out` by pixels, and the addresses by a list of the quads to redo. Returns the list's end. */
function fetch(out: usize, addresses: usize, bytes: usize, stride: u32, filter: Filter, straight: bool): usize {
  const end = out + bytes;
  let listEnd = addresses;
  do {
    const high = load<u64>(addresses, 8);
    const low = load<u64>(addresses);
    if (filter == Filter.Nearest) {
      v128.store(
        out,
        premultiplied(loadFour(<usize>low, <usize>(low >>> 32), <usize>high, <usize>(high >>> 32)), straight),
      );
    } else {
      const fractions = v128.load(out);
      const across = spreadByte(fractions, 0);
      const lower = betweenPairs(low, high, 0, across, straight);
      v128.store(
        out,
        interpolate(lower, betweenPairs(low, high, stride, across, straight), spreadByte(fractions, 1), true),
      );
    }
    if (((low | high) & EITHER_ODD) != 0) {
      store<usize>(listEnd, out);
      listEnd += sizeof<usize>();
    }
    addresses += VECTOR;
  } while ((out += VECTOR) < end);
  return listEnd;
}

/** @outOfLine */
function fetchAll(out: usize, addresses: usize, bytes: usize, sampler: Sampler): usize {
  if (sampler.filter == Filter.Nearest) return fetch(out, addresses, bytes, 0, Filter.Nearest, sampler.straight);
  if (sampler.straight) return fetch(out, addresses, bytes, sampler.stride, Filter.Bilinear, true);
  return fetch(out, addresses, bytes, sampler.stride, Filter.Bilinear, false);
}

function sampleQuadAt(at: usize, out: usize, sampler: Sampler, column: u32, row: u32): void {
  const quad = <u32>((at - out) / VECTOR);
  v128.store(at, sampleQuad(sampler, column + (quad >> 1), rowsFrom(row + 4 * (quad & 1))));
}

/**
 * `spare` has room for `count` columns too.
 * @outOfLine
 */
export function sampleBytes(out: usize, count: u32, spare: usize, sampler: Sampler, column: u32, row: u32): void {
  const bytes: usize = count * COLUMN_BYTES;
  if (sampler.filter == Filter.Bicubic) {
    for (let at = out; at < out + bytes; at += VECTOR) sampleQuadAt(at, out, sampler, column, row);
    return;
  }
  locateHalf(spare, out, bytes, sampler, column, rowsFrom(row));
  locateHalf(spare + VECTOR, out + VECTOR, bytes, sampler, column, rowsFrom(row + 4));
  const listEnd = fetchAll(out, spare, bytes, sampler);
  for (let entry = spare; entry < listEnd; entry += sizeof<usize>())
    sampleQuadAt(load<usize>(entry), out, sampler, column, row);
}
