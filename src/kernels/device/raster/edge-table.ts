// Active edge table generation: a strip's bins in; its plots out, in draw order, with a run for each draw.
import { claim, streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { EdgeTable, EdgeTableBuilder, EdgeTableJob, PlotRun } from '../layouts/edge-table';
import { Bin, BinItem, BinnedEdge, Chunk } from '../layouts/edges';
import { addressOf, bytesOf, copyRecord } from '../records';
import { VECTOR } from '../vectors';
import { binOf } from './bin-edges';
import { CHAIN_MARKS, DRAW_MARKS, MARKED_EDGES, marksAt, setUpPlots } from './set-up';

const NO_DRAW: u32 = 0xffff;

function drawOf(edge: BinnedEdge): u32 {
  return (edge.from & 0xff) | ((edge.to & 0xff) << 8);
}

function closeRun(builder: EdgeTableBuilder, plotsEnd: usize, measures: bool): void {
  if (builder.draw == NO_DRAW) return;
  const run = changetype<PlotRun>(builder.runsEnd);
  run.plotsEnd = plotsEnd;
  run.chains = builder.chains;
  run.draw = builder.draw;
  if (measures)
    store<u32>(addressOf(run), builder.firstColumn | (builder.lastColumn << 16), offsetof<PlotRun>('firstColumn'));
  builder.runsEnd += bytesOf<PlotRun>();
}

function openRun(builder: EdgeTableBuilder, draw: u32, measures: bool): void {
  builder.draw = draw;
  builder.chains = 0;
  if (!measures) return;
  builder.firstColumn = 0xffff;
  builder.lastColumn = 0;
}

function widenRun(builder: EdgeTableBuilder, plots: usize, end: usize): void {
  if (plots == end) return;
  // Over whole plots; only the columns' lanes matter.
  let least = i16x8.splat(<i16>builder.firstColumn);
  let most = i16x8.splat(<i16>builder.lastColumn);
  do {
    const plot = v128.load(plots);
    least = i16x8.min_u(least, plot);
    most = i16x8.max_u(most, plot);
  } while ((plots += VECTOR) < end);
  builder.firstColumn = i16x8.extract_lane_u(least, 6);
  builder.lastColumn = i16x8.extract_lane_u(most, 7);
}

/** Adds some plots to the open run, and starts a new run wherever the marks say. */
function groupByDraw(
  builder: EdgeTableBuilder,
  edges: usize,
  plots: usize,
  count: u32,
  marks: u64,
  measures: bool,
): void {
  let done: usize = 0;
  for (let starts = marks & DRAW_MARKS; starts != 0; starts &= starts - 1) {
    const index = (<u32>ctz(starts)) >> 1;
    const earlier = ((<u64>1) << (2 * index)) - 1;
    builder.chains += <u32>popcnt(marks & earlier & CHAIN_MARKS);
    marks &= ~earlier;
    if (measures) widenRun(builder, plots + done, plots + index * VECTOR);
    done = index * VECTOR;
    closeRun(builder, builder.plotsEnd + done, measures);
    openRun(builder, drawOf(changetype<BinnedEdge>(edges + done)), measures);
  }
  builder.chains += <u32>popcnt(marks & CHAIN_MARKS);
  if (measures) widenRun(builder, plots + done, plots + count * VECTOR);
}

/** @outOfLine */
function setUpEdges(
  job: EdgeTableJob,
  builder: EdgeTableBuilder,
  strip: u32,
  edges: usize,
  count: u32,
  plots: usize,
): void {
  if (job.exact) setUpPlots(job, builder, strip, edges, count, plots, true);
  else setUpPlots(job, builder, strip, edges, count, plots, false);
}

function addEdges(
  job: EdgeTableJob,
  builder: EdgeTableBuilder,
  strip: u32,
  edges: usize,
  end: usize,
  measures: bool,
): void {
  const bytes = end - edges;
  if (bytes == 0) return;
  const table = builder.plotsEnd;
  let plots = streamOutput(job.plotBuffer, table);
  setUpEdges(job, builder, strip, edges, <u32>(bytes / VECTOR), plots);
  let marks = job.markBuffer;
  do {
    const count = min(<u32>((end - edges) / VECTOR), MARKED_EDGES);
    groupByDraw(builder, edges, plots, count, marksAt(marks, count), measures);
    builder.plotsEnd += count * VECTOR;
    plots += count * VECTOR;
    marks += 8;
  } while ((edges += MARKED_EDGES * VECTOR) < end);
  streamStore(table, job.plotBuffer, bytes);
}

function addBin(job: EdgeTableJob, builder: EdgeTableBuilder, strip: u32, bin: Bin, measures: bool): void {
  const cursor = bin.cursor;
  for (let chunk = addressOf(bin.first), isLast = chunk == 0; !isLast;) {
    isLast = cursor - chunk - 1 < bin.chunkBytes;
    const bytes = isLast ? cursor - chunk : bin.chunkBytes;
    const loaded = streamLoad(job.chunkBuffer, chunk, bytes);
    chunk = addressOf(changetype<Chunk>(loaded).next);
    addEdges(job, builder, strip, loaded + VECTOR, loaded + bytes, measures);
  }
}

function edgesIn(bin: Bin): u32 {
  const cursor = bin.cursor;
  if (cursor == 0) return 0;
  const chunks = bin.chunks;
  const lastBytes = ((cursor - 1) & (bin.chunkBytes - 1)) + 1;
  return <u32>(((chunks - 1) * bin.chunkBytes + lastBytes) / VECTOR) - chunks;
}

/** Goes through the strip's bins in draw order, and either counts their edges or adds them to the table. */
function visitBins(job: EdgeTableJob, builder: EdgeTableBuilder, strip: u32, counts: bool, measures: bool): u32 {
  let edges: u32 = 0;
  for (let window = job.binItems; window < job.binItemsEnd; window += job.itemBufferBytes) {
    const bytes = min(job.itemBufferBytes, job.binItemsEnd - window);
    const items = streamLoad(job.itemBuffer, window, bytes);
    for (let at = items; at < items + bytes; at += bytesOf<BinItem>()) {
      const item = changetype<BinItem>(at);
      if (strip < item.firstStrip || strip > item.lastStrip) continue;
      if (counts) edges += edgesIn(binOf(item, strip));
      else addBin(job, builder, strip, binOf(item, strip), measures);
    }
  }
  return edges;
}

/** Copies the job to `workspace`, which has room for a builder after it. */
export function prepareEdgeTables(args: usize, lmb: usize, workspace: usize): void {
  const job = copyRecord<EdgeTableJob>(workspace, args);
  job.itemBuffer += lmb;
  job.chunkBuffer += lmb;
  job.plotBuffer += lmb;
  job.markBuffer += lmb;
  job.localTable += lmb;
}

/** With `measures`, each run gets its columns, so that a tile can pass over it. */
export function buildTable(args: usize, workspace: usize, strip: u32, measures: bool): EdgeTable {
  const job = changetype<EdgeTableJob>(workspace);
  const builder = changetype<EdgeTableBuilder>(workspace + bytesOf<EdgeTableJob>());
  const edges = visitBins(job, builder, strip, true, measures);
  const plotBytes = (edges + 3) * VECTOR;
  const bytes = plotBytes + min(edges, job.drawCount) * bytesOf<PlotRun>();
  builder.plots = builder.plotsEnd =
    bytes <= job.localTableBytes ? job.localTable : claim(args + offsetof<EdgeTableJob>('nextTable'), bytes);
  builder.runs = builder.runsEnd = builder.plots + plotBytes;
  builder.draw = NO_DRAW;
  builder.lastExit = i16x8.splat(<i16>NO_DRAW);
  if (edges > 0) visitBins(job, builder, strip, false, measures);
  closeRun(builder, builder.plotsEnd, measures);
  return builder;
}

export function buildEdgeTablePrologue(args: usize, lmb: usize): void {
  prepareEdgeTables(args, lmb, lmb);
}

/** One strip's table, left in system memory for its tiles. */
export function buildEdgeTable(args: usize, lmb: usize, item: u32): void {
  const job = changetype<EdgeTableJob>(lmb);
  const table = buildTable(args, lmb, job.firstStrip + item, true);
  v128.store(job.tables + item * bytesOf<EdgeTable>(), v128.load(addressOf(table)));
}
