// Binning: a path's points in, surface-space edges out, in one list for each strip that they touch. Order is kept.
import { claim, streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { POINT_BYTES, UNPLACED } from '../../shared/tiles';
import { Bin, BinItem, BinJob, Chunk, EdgeRun, Extent } from '../layouts/edges';
import { addressOf, bytesOf, copyRecord, loadRecord } from '../records';
import {
  addProduct,
  evenLanes,
  fillVectors,
  lowHalves,
  MAGIC,
  oddLanes,
  previous,
  splatLane,
  storeTransposed,
  VECTOR,
  zeros,
} from '../vectors';
import { hasArea, windowOf } from './extents';

const BIN_SHIFT = 4;
/** Where a placing counts its bins. */
const ONE_BIN: u32 = 1 << 16;

/** A strip has 2^7 sample rows. With fewer than 16 samples a pixel, only every second or sixteenth is used. */
const STRIP_SHIFT = 7;
export const STRIP_SAMPLE_ROWS = 1 << STRIP_SHIFT;
/** Added to the rows of a BinnedEdge, so that none is negative. */
export const ROW_BIAS = 1 << 22;
/** Added to every y, so that an edge cannot cross row 0 by so little that its slope overflows. */
const NUDGE: f32 = -1e-18;
/** In pixels: more than rounding and the mask tables can move an edge within the guard band. */
const CULLING_MARGIN: f32 = 1;

/** The row of a matrix that gives x or y, for four points that are two vectors of pairs. */
function transform(first: v128, second: v128, xFactor: v128, yFactor: v128, offset: v128): v128 {
  return f32x4.add(addProduct(f32x4.mul(evenLanes(first, second), xFactor), oddLanes(first, second), yFactor), offset);
}

/** The first row in use at or above `y`. */
function rowFrom(y: v128, everyRow: bool, rowStep: v128, perRowStep: v128): v128 {
  return everyRow ? f32x4.ceil(y) : f32x4.mul(f32x4.ceil(f32x4.mul(y, perRowStep)), rowStep);
}

/** A row as a BinnedEdge holds it. */
function packRow(row: v128): v128 {
  return i32x4.shl(f32x4.add(row, f32x4.splat(MAGIC + <f32>ROW_BIAS)), 8);
}

/** For each edge, its first bin, and above that how many it goes in. Both are 0 if it crosses no row of the item. */
function placings(lowRow: v128, highRow: v128, firstRow: v128, endRow: v128): v128 {
  const low = f32x4.max(lowRow, firstRow);
  const high = f32x4.min(highRow, endRow);
  const first = f32x4.add(low, f32x4.sub(f32x4.splat(MAGIC), firstRow));
  const end = f32x4.add(high, f32x4.sub(f32x4.splat(MAGIC + <f32>(STRIP_SAMPLE_ROWS - 1)), firstRow));
  const firstBin = i32x4.shr_u(first, STRIP_SHIFT);
  return v128.and(lowHalves(firstBin, i32x4.sub(i32x4.shr_u(end, STRIP_SHIFT), firstBin)), f32x4.lt(low, high));
}

/**
 * Transforms `count` edges, four at a time, into BinnedEdges at `edges` and their placings at `strips`.
 * From here on y is in sample rows, and row r lies at y = r.
 */
function stage(
  job: BinJob,
  run: EdgeRun,
  points: usize,
  count: u32,
  edges: usize,
  strips: usize,
  everyRow: bool,
): void {
  const linear = f32x4.mul(v128.load(addressOf(run)), f32x4(1, 16, 1, 16));
  const rest = v128.load(addressOf(run), offsetof<EdgeRun>('tx'));
  const rowStep = everyRow ? f32x4.splat(1) : job.rowStep;
  const perRowStep = everyRow ? rowStep : job.perRowStep;
  const sx = splatLane(linear, 0);
  const shy = splatLane(linear, 1);
  const shx = splatLane(linear, 2);
  const sy = splatLane(linear, 3);
  const tx = splatLane(rest, 0);
  const rowOfOrigin = f32x4.sub(f32x4.mul(splatLane(rest, 1), f32x4.splat(16)), f32x4.mul(rowStep, f32x4.splat(0.5)));
  const ty = f32x4.add(rowOfOrigin, f32x4.splat(NUDGE));
  const drawLow = i32x4.splat(run.draw & 0xff);
  const drawHigh = i32x4.splat(run.draw >> 8);
  const firstRow = job.firstRow;
  const endRow = job.endRow;

  const start = v128.load64_splat(points);
  let x1 = transform(start, start, sx, shx, tx);
  let y1 = transform(start, start, shy, sy, ty);
  let row1 = rowFrom(y1, everyRow, rowStep, perRowStep);
  let to = packRow(row1);
  const end = points + count * POINT_BYTES;
  do {
    const first = v128.load(points + POINT_BYTES);
    const second = v128.load(points + 3 * POINT_BYTES);
    const x0 = previous(x1, (x1 = transform(first, second, sx, shx, tx)));
    const y0 = previous(y1, (y1 = transform(first, second, shy, sy, ty)));
    const row0 = previous(row1, (row1 = rowFrom(y1, everyRow, rowStep, perRowStep)));
    const from = previous(to, (to = packRow(row1)));
    const lowRow = f32x4.min(row0, row1);
    v128.store(strips, placings(lowRow, f32x4.max(row0, row1), firstRow, endRow));

    // Measuring from the lower end makes the rounding the same in both directions.
    const slope = f32x4.div(f32x4.sub(x1, x0), f32x4.sub(y1, y0));
    const x = addProduct(v128.bitselect(x1, x0, f32x4.gt(y0, y1)), slope, f32x4.sub(lowRow, f32x4.min(y0, y1)));
    storeTransposed(edges, VECTOR, x, slope, v128.or(from, drawLow), v128.or(to, drawHigh));
    edges += 4 * VECTOR;
    strips += VECTOR;
    points += 4 * POINT_BYTES;
  } while (points < end);
}

/** @outOfLine */
function stageEdges(job: BinJob, run: EdgeRun, points: usize, count: u32, edges: usize, strips: usize): void {
  if (job.sampleShift == 4) stage(job, run, points, count, edges, strips, true);
  else stage(job, run, points, count, edges, strips, false);
}

function takeChunk(job: BinJob, args: usize): Chunk {
  if (job.nextChunk == job.slabEnd) {
    job.nextChunk = claim(args + offsetof<BinJob>('nextSlab'), job.slabBytes);
    job.slabEnd = job.nextChunk + job.slabBytes;
  }
  job.nextChunk += job.chunkBytes;
  return changetype<Chunk>(job.nextChunk - job.chunkBytes);
}

function growBin(bin: Bin, job: BinJob, args: usize): void {
  const cursor = bin.cursor;
  const chunk = takeChunk(job, args);
  if (cursor == 0) bin.first = chunk;
  else changetype<Chunk>(cursor - job.chunkBytes).next = chunk;
  bin.chunks++;
  bin.chunkBytes = job.chunkBytes;
  bin.cursor = addressOf(chunk) + VECTOR;
}

/** Appends `count` edges, 0 or 1, to the placing's first bin. Returns false if that is full. */
function appendOnce(cursors: usize, chunkMask: usize, edge: v128, placing: u32, count: u32): bool {
  const cursorAt = cursors + ((placing % ONE_BIN) << BIN_SHIFT);
  const cursor = load<usize>(cursorAt);
  if ((cursor & chunkMask) == 0) return false;
  // An edge for no bin is written too, but the cursor stays. That saves a branch which nothing could predict.
  v128.store(cursor, edge);
  store<usize>(cursorAt, cursor + count * VECTOR);
  return true;
}

/** Returns false at a full bin, and leaves at `placingAt` the bins that are still to come. */
function appendEdge(cursors: usize, chunkMask: usize, edgeAt: usize, placing: u32, placingAt: usize): bool {
  const edge = v128.load(edgeAt);
  if (placing >= 2 * ONE_BIN) {
    do if (!appendOnce(cursors, chunkMask, edge, placing, 1)) break;
    while ((placing -= ONE_BIN - 1) >= 2 * ONE_BIN);
  }
  if (appendOnce(cursors, chunkMask, edge, placing, placing / ONE_BIN)) return true;
  store<u32>(placingAt, placing);
  return false;
}

/**
 * Appends staged edges, in fours, until one meets a full bin. Returns the address of its placing, which by then starts there.
 * @outOfLine
 */
function appendWhileRoom(cursors: usize, chunkMask: usize, edges: usize, strips: usize, stripsEnd: usize): usize {
  do {
    const early = load<u64>(strips);
    const late = load<u64>(strips + 8);
    // A picture that is zoomed in has long stretches of edges for no bin.
    if (early | late) {
      if (!appendEdge(cursors, chunkMask, edges, <u32>early, strips)) return strips;
      if (!appendEdge(cursors, chunkMask, edges + VECTOR, <u32>(early >> 32), strips + 4)) return strips + 4;
      if (!appendEdge(cursors, chunkMask, edges + 2 * VECTOR, <u32>late, strips + 8)) return strips + 8;
      if (!appendEdge(cursors, chunkMask, edges + 3 * VECTOR, <u32>(late >> 32), strips + 12)) return strips + 12;
    }
    edges += 4 * VECTOR;
    strips += VECTOR;
  } while (strips < stripsEnd);
  return strips;
}

function appendToBins(job: BinJob, args: usize, bins: usize, edges: usize, strips: usize, count: u32): void {
  const end = strips + 4 * count;
  // Once it has met a full bin, the last four may run past the end.
  v128.store(end, zeros());
  for (let next = strips; next < end;) {
    next = appendWhileRoom(bins + offsetof<Bin>('cursor'), job.chunkBytes - 1, edges + (next - strips) * 4, next, end);
    if (next < end) growBin(changetype<Bin>(bins + ((<u32>load<u16>(next)) << BIN_SHIFT)), job, args);
  }
}

export function binOf(item: BinItem, strip: u32): Bin {
  return changetype<Bin>(item.bins + ((strip - item.firstStrip) << BIN_SHIFT));
}

export function binEdgesPrologue(args: usize, lmb: usize): void {
  const job = copyRecord<BinJob>(lmb, args);
  job.rowStep = f32x4.splat(<f32>(16 >> job.sampleShift));
  job.perRowStep = f32x4.div(f32x4.splat(1), job.rowStep);
}

/** None, if the run's extent lies outside the region. */
function edgesToBin(job: BinJob, run: EdgeRun, buffer: usize): u32 {
  const marked: u32 = run.edgeCount;
  if (!(marked & UNPLACED)) return marked;
  const extent = loadRecord<Extent>(buffer, run.points - bytesOf<Extent>());
  const linear = v128.load(addressOf(run));
  const origin = v128.load64_splat(addressOf(run), offsetof<EdgeRun>('tx'));
  const window = windowOf(extent, linear, origin, f32x4.splat(CULLING_MARGIN), v128.load(addressOf(job)));
  return hasArea(window) ? marked - UNPLACED : 0;
}

export function binEdges(args: usize, lmb: usize, itemIndex: u32): void {
  const job = changetype<BinJob>(lmb);
  const item = loadRecord<BinItem>(lmb + job.itemBuffer, job.items + itemIndex * bytesOf<BinItem>());
  const edges = lmb + job.stagedEdges;
  const strips = lmb + job.stagedStrips;
  const capacity = job.stagingEdges;
  // Every edge reads and writes its bins, so they stay in the LMB until the end if they fit.
  const binBytes = addressOf(binOf(item, item.lastStrip + 1)) - item.bins;
  const binsFit = binBytes <= job.binBufferBytes;
  const bins = binsFit ? streamOutput(lmb + job.binBuffer, item.bins) : item.bins;
  fillVectors(bins, bins + binBytes, zeros());
  job.nextChunk = job.slabEnd = 0;
  job.firstRow = f32x4.splat(<f32>((<i32>item.firstStrip) << STRIP_SHIFT));
  job.endRow = f32x4.splat(<f32>((<i32>item.lastStrip + 1) << STRIP_SHIFT));

  let staged: u32 = 0;
  for (let at = item.runs, runsEnd = item.runsEnd; at < runsEnd; at += bytesOf<EdgeRun>()) {
    const run = loadRecord<EdgeRun>(lmb + job.runBuffer, at);
    for (let done: u32 = 0, total = edgesToBin(job, run, lmb + job.pointBuffer); done < total;) {
      const count = min(total - done, capacity - staged);
      const points = streamLoad(lmb + job.pointBuffer, run.points + done * POINT_BYTES, (count + 1) * POINT_BYTES);
      stageEdges(job, run, points, count, edges + staged * VECTOR, strips + staged * 4);
      done += count;
      staged += count;
      if (staged < capacity) continue;
      appendToBins(job, args, bins, edges, strips, staged);
      staged = 0;
    }
  }
  appendToBins(job, args, bins, edges, strips, staged);
  if (binsFit) streamStore(item.bins, lmb + job.binBuffer, binBytes);
}
