// Binning: a path's points in, surface-space edges out, in one list for each strip that they touch. Order is kept.
import { claim, streamLoad } from '../../../gpgpu-sim/device/streams';
import { SLAB_CHUNKS } from '../../shared/tiles';
import { Bin, BinItem, BinJob, Chunk, EdgeRun } from '../layouts/edges';
import { addressOf, bytesOf, copyRecord, loadRecord } from '../records';
import { addProduct, evenLanes, fillVectors, oddLanes, storeTransposed, VECTOR, zeros } from '../vectors';

const POINT_BYTES: usize = 8;
const BIN_SHIFT = 3;

/** Sample row r lies at y = r + 1/2. Given y - 1/2, this is the first row at or above it. */
function firstRowFrom(y: v128): v128 {
  return f32x4.ceil(y);
}

/**
 * Transforms `count` edges, four at a time, into BinnedEdges at `edges`. At `strips` each gets a word: the offset of its
 * first bin, and above that how many bins it goes to, which is 0 for an edge that crosses no sample row of the item.
 */
function stageEdges(
  job: BinJob,
  item: BinItem,
  run: EdgeRun,
  points: usize,
  count: u32,
  edges: usize,
  strips: usize,
): void {
  const rowsPerPixel = f32x4.splat(<f32>(1 << job.sampleShift));
  const stripShift = job.sampleShift + 3;
  const sx = f32x4.splat(run.sx);
  const shx = f32x4.splat(run.shx);
  const tx = f32x4.splat(run.tx);
  const shy = f32x4.mul(f32x4.splat(run.shy), rowsPerPixel);
  const sy = f32x4.mul(f32x4.splat(run.sy), rowsPerPixel);
  const ty = f32x4.mul(f32x4.splat(run.ty), rowsPerPixel);
  const drawLow = i32x4.splat(run.draw & 0xff);
  const drawHigh = i32x4.splat(run.draw >> 8);
  const firstStrip = i32x4.splat(item.firstStrip);
  const lastStrip = i32x4.splat(item.lastStrip);
  const half = f32x4.splat(0.5);
  const one = i32x4.splat(1);

  for (const end = points + count * POINT_BYTES; points < end; points += 4 * POINT_BYTES) {
    const from01 = v128.load(points);
    const from23 = v128.load(points, 16);
    const to01 = v128.load(points, 8);
    const to23 = v128.load(points, 24);
    const fromX = evenLanes(from01, from23);
    const fromY = oddLanes(from01, from23);
    const toX = evenLanes(to01, to23);
    const toY = oddLanes(to01, to23);
    const x0 = f32x4.add(addProduct(f32x4.mul(fromX, sx), fromY, shx), tx);
    const x1 = f32x4.add(addProduct(f32x4.mul(toX, sx), toY, shx), tx);
    const y0 = f32x4.sub(f32x4.add(addProduct(f32x4.mul(fromX, shy), fromY, sy), ty), half);
    const y1 = f32x4.sub(f32x4.add(addProduct(f32x4.mul(toX, shy), toY, sy), ty), half);

    // Measuring from the lower end makes the rounding the same in both directions.
    const falls = f32x4.gt(firstRowFrom(y0), firstRowFrom(y1));
    const crossesARow = v128.or(falls, f32x4.lt(firstRowFrom(y0), firstRowFrom(y1)));
    const lowY = v128.bitselect(y1, y0, falls);
    const slope = f32x4.div(f32x4.sub(x1, x0), f32x4.sub(y1, y0));
    const x = addProduct(v128.bitselect(x1, x0, falls), slope, f32x4.sub(firstRowFrom(lowY), lowY));
    const fromRow = i32x4.trunc_sat_f32x4_s(firstRowFrom(y0));
    const toRow = i32x4.trunc_sat_f32x4_s(firstRowFrom(y1));
    storeTransposed(
      edges,
      VECTOR,
      x,
      slope,
      v128.or(i32x4.shl(fromRow, 8), drawLow),
      v128.or(i32x4.shl(toRow, 8), drawHigh),
    );

    const lowStrip = i32x4.max_s(i32x4.shr_s(i32x4.min_s(fromRow, toRow), stripShift), firstStrip);
    const highStrip = i32x4.min_s(i32x4.shr_s(i32x4.sub(i32x4.max_s(fromRow, toRow), one), stripShift), lastStrip);
    const binCount = v128.and(i32x4.max_s(i32x4.add(i32x4.sub(highStrip, lowStrip), one), zeros()), crossesARow);
    const firstBin = i32x4.shl(i32x4.sub(i32x4.min_s(lowStrip, lastStrip), firstStrip), BIN_SHIFT);
    v128.store(strips, v128.or(firstBin, i32x4.shl(binCount, 16)));
    edges += 4 * VECTOR;
    strips += VECTOR;
  }
}

function takeChunk(job: BinJob, args: usize): Chunk {
  if (job.nextChunk == job.slabEnd) {
    job.nextChunk = claim(args + offsetof<BinJob>('nextSlab'), SLAB_CHUNKS * job.chunkBytes);
    job.slabEnd = job.nextChunk + SLAB_CHUNKS * job.chunkBytes;
  }
  job.nextChunk += job.chunkBytes;
  return changetype<Chunk>(job.nextChunk - job.chunkBytes);
}

/** The address for a bin's next edge, in a new chunk if need be. */
function slotIn(bin: Bin, job: BinJob, args: usize, chunkMask: usize): usize {
  const cursor = bin.cursor;
  if (cursor & chunkMask) return cursor;
  const chunk = takeChunk(job, args);
  if (cursor == 0) {
    bin.first = chunk;
    chunk.count = 1;
  } else {
    changetype<Chunk>(cursor - job.chunkBytes).next = chunk;
    bin.first.count++;
  }
  return addressOf(chunk) + VECTOR;
}

/** @outOfLine */
function appendToBins(job: BinJob, args: usize, bins: usize, edges: usize, strips: usize, count: u32): void {
  const chunkMask = job.chunkBytes - 1;
  for (const end = edges + count * VECTOR; edges < end; edges += VECTOR, strips += 4) {
    const edge = v128.load(edges);
    const placing = load<u32>(strips);
    let bin = changetype<Bin>(bins + (placing & 0xffff));
    // An edge for no bin is written too, but the cursor stays. That saves a branch which nothing could predict.
    let slot = slotIn(bin, job, args, chunkMask);
    v128.store(slot, edge);
    bin.cursor = slot + <usize>(placing > 0xffff) * VECTOR;
    for (let further = placing >> 16; further > 1; further--) {
      bin = changetype<Bin>(addressOf(bin) + offsetof<Bin>());
      slot = slotIn(bin, job, args, chunkMask);
      v128.store(slot, edge);
      bin.cursor = slot + VECTOR;
    }
  }
}

export function binOf(item: BinItem, strip: u32): Bin {
  return changetype<Bin>(item.bins + ((strip - item.firstStrip) << BIN_SHIFT));
}

export function binEdgesPrologue(args: usize, lmb: usize): void {
  copyRecord<BinJob>(lmb, args);
}

export function binEdges(args: usize, lmb: usize, itemIndex: u32): void {
  const job = changetype<BinJob>(lmb);
  const item = loadRecord<BinItem>(lmb + job.itemBuffer, job.items + itemIndex * bytesOf<BinItem>());
  const edges = lmb + job.stagedEdges;
  const strips = lmb + job.stagedStrips;
  const capacity = job.stagingEdges;
  fillVectors(item.bins, addressOf(binOf(item, item.lastStrip + 1)), zeros());
  job.nextChunk = job.slabEnd = 0;

  let staged: u32 = 0;
  for (let at = item.runs, runsEnd = item.runsEnd; at < runsEnd; at += bytesOf<EdgeRun>()) {
    const run = loadRecord<EdgeRun>(lmb + job.runBuffer, at);
    for (let done: u32 = 0, total: u32 = run.edgeCount; done < total;) {
      const count = min(total - done, capacity - staged);
      const points = streamLoad(lmb + job.pointBuffer, run.points + done * POINT_BYTES, (count + 1) * POINT_BYTES);
      stageEdges(job, item, run, points, count, edges + staged * VECTOR, strips + staged * 4);
      done += count;
      staged += count;
      if (staged < capacity) continue;
      appendToBins(job, args, item.bins, edges, strips, staged);
      staged = 0;
    }
  }
  appendToBins(job, args, item.bins, edges, strips, staged);
}
