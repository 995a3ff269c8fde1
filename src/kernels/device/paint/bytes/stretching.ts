// An upright, padded image, filtered one axis at a time: whole rows first, which become columns, and then those.
import { CUBIC_WEIGHTS } from '../../../shared/global-tables';
import { Filter } from '../../../shared/pixels';
import { COLUMN_BYTES, STRIP_ROWS } from '../../../shared/tiles';
import { Sampler } from '../../layouts/shading';
import { clampToAlpha, premultiplied } from '../../pixels/alpha';
import { transposeSquare, VECTOR } from '../../vectors';
import { put } from './blend-modes';
import { turnRows } from './copying';
import { cubic, flipSigns, interpolate } from './interpolation';

/** Positions are 32.32 fixed point, so that stepping from any column gives the same ones. */
const ONE: f64 = 4294967296;

/** The whole part of the result is the filter's first pixel, and its fraction is rounded at 8 bits. */
function positionOf(index: u32, step: f32, constant: f32, filter: Filter): i64 {
  const offset = filter == Filter.Nearest ? 0 : (1 << 23) - ((<i64>(filter - 1)) << 31);
  return <i64>(ONE * constant) + <i64>(ONE * step) * index + offset;
}

function pixelAt(position: i64, tap: i32, last: i32): i32 {
  return min(max(<i32>(position >> 32) + tap, 0), last);
}

/** One of the filter's weights, in every byte. For two taps it is the fraction. */
function weightAt(position: i64, tap: i32, filter: Filter): v128 {
  const fraction = (<u32>position) >>> 24;
  return filter == Filter.Bicubic ? v128.load8_splat(CUBIC_WEIGHTS + 4 * fraction + tap) : i8x16.splat(<i8>fraction);
}

/** A vector from each of the filter's addresses, filtered. Between the passes, a cubic's pixels are signed. */
function filterVectors(
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  wa: v128,
  wb: v128,
  wc: v128,
  wd: v128,
  filter: Filter,
  second: bool,
  straight: bool,
): v128 {
  const first = loadPixels(a, filter, second, straight);
  if (filter == Filter.Nearest) return first;
  const next = loadPixels(b, filter, second, straight);
  if (filter == Filter.Bilinear) return interpolate(first, next, wa, second);
  const sum = cubic(
    first,
    next,
    loadPixels(c, filter, second, straight),
    loadPixels(d, filter, second, straight),
    wa,
    wb,
    wc,
    wd,
  );
  return second ? clampToAlpha(flipSigns(sum)) : sum;
}

function loadPixels(at: usize, filter: Filter, second: bool, straight: bool): v128 {
  const pixels = premultiplied(v128.load(at), straight);
  return filter == Filter.Bicubic && !second ? flipSigns(pixels) : pixels;
}

/**
 * Filters at one position, between lines of pixels that lie `spacing` apart. The first pass writes a vector for every
 * four pixels of a row, a group of four columns apart, until `end`. The `second` writes one column.
 */
function filterLines(
  out: usize,
  end: usize,
  lines: usize,
  spacing: usize,
  last: i32,
  position: i64,
  filter: Filter,
  second: bool,
  straight: bool,
  over: bool,
): void {
  const a = lines + pixelAt(position, 0, last) * spacing;
  const b = lines + pixelAt(position, 1, last) * spacing;
  const c = lines + pixelAt(position, 2, last) * spacing;
  const d = lines + pixelAt(position, 3, last) * spacing;
  const wa = weightAt(position, 0, filter);
  const wb = weightAt(position, 1, filter);
  const wc = weightAt(position, 2, filter);
  const wd = weightAt(position, 3, filter);
  if (second) {
    const upper = filterVectors(a + VECTOR, b + VECTOR, c + VECTOR, d + VECTOR, wa, wb, wc, wd, filter, true, false);
    const lower = filterVectors(a, b, c, d, wa, wb, wc, wd, filter, true, false);
    put(out + VECTOR, upper, over);
    put(out, lower, over);
    return;
  }
  let at: usize = 0;
  do {
    v128.store(out, filterVectors(a + at, b + at, c + at, d + at, wa, wb, wc, wd, filter, false, straight));
    at += VECTOR;
  } while ((out += 4 * COLUMN_BYTES) < end);
}

function filterRow(out: usize, end: usize, sampler: Sampler, left: i32, y: i64, filter: Filter, straight: bool): void {
  const rows = sampler.pixels + 4 * left;
  filterLines(out, end, rows, sampler.stride, <i32>sampler.height - 1, y, filter, false, straight, false);
}

function nearestRow(sampler: Sampler, left: i32, row: u32): usize {
  const y = positionOf(row, sampler.vy, sampler.v0, Filter.Nearest);
  return sampler.pixels + 4 * left + pixelAt(y, 0, <i32>sampler.height - 1) * sampler.stride;
}

/**
 * Four rows that need no filtering become columns at once.
 * @outOfLine
 */
function pickRows(out: usize, end: usize, sampler: Sampler, left: i32, row: u32): void {
  const straight = sampler.straight;
  const a = nearestRow(sampler, left, row);
  const b = nearestRow(sampler, left, row + 1);
  const c = nearestRow(sampler, left, row + 2);
  const d = nearestRow(sampler, left, row + 3);
  for (let at: usize = 0; out < end; out += 4 * COLUMN_BYTES, at += VECTOR)
    turnRows(out, a + at, b + at, c + at, d + at, straight, false);
}

/** The image's columns `left` to `right`, filtered at the strip's rows. */
function filterRows(columns: usize, sampler: Sampler, left: i32, right: i32, row: u32, filter: Filter): void {
  const end = columns + ((right - left + 4) & -4) * COLUMN_BYTES;
  if (filter == Filter.Nearest) {
    pickRows(columns, end, sampler, left, row);
    pickRows(columns + VECTOR, end, sampler, left, row + 4);
    return;
  }
  for (let i: u32 = 0; i < <u32>STRIP_ROWS; i++) {
    const y = positionOf(row + i, sampler.vy, sampler.v0, filter);
    const out = columns + (i & 3) * COLUMN_BYTES + (i >> 2) * VECTOR;
    if (sampler.straight) filterRow(out, end, sampler, left, y, filter, true);
    else filterRow(out, end, sampler, left, y, filter, false);
  }
  transposeGroups(columns, end);
}

/** @outOfLine */
function transposeGroups(at: usize, end: usize): void {
  for (; at < end; at += 4 * COLUMN_BYTES) {
    transposeSquare(at + VECTOR, COLUMN_BYTES, at + VECTOR, COLUMN_BYTES);
    transposeSquare(at, COLUMN_BYTES, at, COLUMN_BYTES);
  }
}

function stretch(
  out: usize,
  count: u32,
  spare: usize,
  room: u32,
  sampler: Sampler,
  column: u32,
  row: u32,
  filter: Filter,
  over: bool,
): void {
  const last = <i32>sampler.width - 1;
  const step = <i64>(ONE * sampler.ux);
  const longest = 1 + <u32>min<f32>(<f32>max<i32>(room - filter - 1, 0) / max<f32>(abs(sampler.ux), 1e-3), 1e6);
  let x = positionOf(column, sampler.ux, sampler.u0, filter);
  while (count > 0) {
    const run = min(count, longest);
    const lastX = x + step * (run - 1);
    const left = pixelAt(min(x, lastX), 0, last);
    filterRows(spare, sampler, left, pixelAt(max(x, lastX), filter - 1, last), row, filter);
    const origin = spare - left * COLUMN_BYTES;
    for (const end = out + run * COLUMN_BYTES; out < end; out += COLUMN_BYTES, x += step) {
      filterLines(out, end, origin, COLUMN_BYTES, last, x, filter, true, false, over);
    }
    count -= run;
  }
}

/**
 * `spare` has `room` for a multiple of four columns.
 * @outOfLine
 */
export function stretchBytes(
  out: usize,
  count: u32,
  spare: usize,
  room: u32,
  sampler: Sampler,
  column: u32,
  row: u32,
  over: bool,
): void {
  if (sampler.filter == Filter.Nearest) stretch(out, count, spare, room, sampler, column, row, Filter.Nearest, over);
  else if (sampler.filter == Filter.Bilinear)
    stretch(out, count, spare, room, sampler, column, row, Filter.Bilinear, over);
  else stretch(out, count, spare, room, sampler, column, row, Filter.Bicubic, over);
}
