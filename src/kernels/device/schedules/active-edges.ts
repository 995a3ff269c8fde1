// The streamed schedule's first phase: one draw's plots in, a linked list of active edges for each scanline out.
import { claim, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { STRIP_ROWS } from '../../shared/tiles';
import { EdgeTable, Plot } from '../layouts/edge-table';
import { ActiveEdge, Scanline, ScanlineJob } from '../layouts/schedules';
import { planesFor } from '../raster/fill';
import { addressOf, bytesOf, copyRecord, loadRecord, streamUpdate } from '../records';
import { VECTOR } from '../vectors';
import { findRun, firstPlotOf } from './runs';

const HEADS_BYTES: usize = STRIP_ROWS * VECTOR;

// The LMB holds the job, the strip's heads, an active edge and a plot.

function headBuffer(job: ScanlineJob): usize {
  return addressOf(job) + bytesOf<ScanlineJob>();
}

function edgeBuffer(job: ScanlineJob): usize {
  return headBuffer(job) + HEADS_BYTES;
}

function plotBuffer(job: ScanlineJob): usize {
  return edgeBuffer(job) + bytesOf<ActiveEdge>();
}

/** Makes `edge` the head of a list, and returns the one that was. Outside the LMB, that takes a load and a store. */
function exchangeHead(job: ScanlineJob, at: usize, edge: usize): usize {
  const scanline = changetype<Scanline>(job.headsInLmb ? at : streamUpdate(headBuffer(job), at, VECTOR));
  const previous = scanline.head;
  scanline.head = edge;
  if (!job.headsInLmb) streamStore(at, headBuffer(job), VECTOR);
  return previous;
}

function linkRun(job: ScanlineJob, args: usize, heads: usize, plots: usize, plotsEnd: usize): void {
  const mostEdges = ((plotsEnd - plots) / VECTOR) * STRIP_ROWS;
  let edge = claim(args + offsetof<ScanlineJob>('nextActiveEdge'), mostEdges * bytesOf<ActiveEdge>());
  for (; plots < plotsEnd; plots += VECTOR) {
    const plot = loadRecord<Plot>(plotBuffer(job), plots);
    const lastRow = (max<u32>(plot.fromRow, plot.toRow) - 1) >> 4;
    for (let row = min<u32>(plot.fromRow, plot.toRow) >> 4; row <= lastRow; row++, edge += bytesOf<ActiveEdge>()) {
      const out = streamOutput(edgeBuffer(job), edge);
      v128.store(out, v128.load(addressOf(plot)));
      changetype<ActiveEdge>(out).next = exchangeHead(job, heads + row * VECTOR, edge);
      streamStore(edge, edgeBuffer(job), bytesOf<ActiveEdge>());
    }
  }
}

export function linkEdgesPrologue(args: usize, lmb: usize): void {
  copyRecord<ScanlineJob>(lmb, args);
}

/** The scanlines of one strip. No other thread has their heads, so linking needs no lock. */
export function linkEdges(args: usize, lmb: usize, item: u32): void {
  const job = changetype<ScanlineJob>(lmb);
  const table = changetype<EdgeTable>(job.tables + item * bytesOf<EdgeTable>());
  const run = findRun(table, job.drawNumber);
  const wide = run ? planesFor(job, run.chains) > 8 : false;
  const scanlines = job.scanlines + item * HEADS_BYTES;
  const heads = streamOutput(headBuffer(job), scanlines);
  for (let at = heads; at < heads + HEADS_BYTES; at += VECTOR) {
    changetype<Scanline>(at).head = 0;
    changetype<Scanline>(at).wide = wide;
  }
  if (!job.headsInLmb) streamStore(scanlines, headBuffer(job), HEADS_BYTES);
  if (run) linkRun(job, args, job.headsInLmb ? heads : scanlines, firstPlotOf(table, run), run.plotsEnd);
  if (job.headsInLmb) streamStore(scanlines, headBuffer(job), HEADS_BYTES);
}
