// The streamed schedule's second phase: a scanline's active edges in, its edge flags in the mask buffer out.
// A pixel of the mask is a counter for each of 16 samples: one vector of bytes, or four of words if the scanline is wide.
import { streamStore } from '../../../gpgpu-sim/device/streams';
import { STRIP_ROWS } from '../../shared/tiles';
import { ActiveEdge, Scanline, ScanlineJob } from '../layouts/schedules';
import { sampleX } from '../raster/exact-plotter';
import { addressOf, bytesOf, copyRecord, loadRecord, streamUpdate } from '../records';
import { VECTOR, zeros } from '../vectors';

export function maskPixelBytes(wide: bool): usize {
  return wide ? 4 * VECTOR : VECTOR;
}

// The LMB holds the job, an active edge and a pixel of the mask.

function edgeBuffer(job: ScanlineJob): usize {
  return addressOf(job) + bytesOf<ScanlineJob>();
}

function addWords(at: usize, halves: v128): void {
  v128.store(at, i32x4.add(v128.load(at), i32x4.extend_low_i16x8_s(halves)));
  v128.store(at, i32x4.add(v128.load(at, VECTOR), i32x4.extend_high_i16x8_s(halves)), VECTOR);
}

function addToMask(job: ScanlineJob, row: usize, column: u32, flags: v128, wide: bool): void {
  if (column >= job.right) return;
  const buffer = edgeBuffer(job) + bytesOf<ActiveEdge>();
  const pixel = row + (column - job.left) * maskPixelBytes(wide);
  const at = streamUpdate(buffer, pixel, maskPixelBytes(wide));
  if (wide) {
    addWords(at, i16x8.extend_low_i8x16_s(flags));
    addWords(at + 2 * VECTOR, i16x8.extend_high_i8x16_s(flags));
  } else {
    v128.store(at, i8x16.add(v128.load(at), flags));
  }
  streamStore(pixel, buffer, maskPixelBytes(wide));
}

/** The first column whose sample on one of the strip's sample rows is right of the edge. It rounds as the exact plotter. */
function crossing(edge: ActiveEdge, sampleShift: u32, sampleRow: u32): u32 {
  const rise = <f32>((sampleRow << (4 - sampleShift)) - min<u32>(edge.fromRow, edge.toRow));
  const x = reinterpret<f32>(edge.start) - sampleX(sampleShift, sampleRow & ((1 << sampleShift) - 1));
  const columns = <u32>ceil<f32>(x + reinterpret<f32>(edge.step) * rise);
  return edge.firstColumn + min<u32>(columns, edge.lastColumn - edge.firstColumn);
}

/** Neighbouring samples often fall in one pixel, and then go to the mask together. */
function flagEdge(job: ScanlineJob, edge: ActiveEdge, scanline: u32, wide: bool): void {
  const row = job.mask + scanline * job.maskStride;
  const sampleShift: u32 = job.sampleShift;
  // With fewer than 16 samples, each has several counters.
  const counterShift = 4 - sampleShift;
  const sampleOfCounter = i8x16.shr_u(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), counterShift);
  const direction = i8x16.splat(edge.fromRow < edge.toRow ? 1 : -1);
  const bottom = (scanline % STRIP_ROWS) * 16;
  const end = min(max<u32>(edge.fromRow, edge.toRow), bottom + 16) >> counterShift;
  let flags = zeros();
  let flaggedColumn = job.right;
  for (let at = max(min<u32>(edge.fromRow, edge.toRow), bottom) >> counterShift; at < end; at++) {
    const column = max(crossing(edge, sampleShift, at), job.left);
    if (column != flaggedColumn) {
      addToMask(job, row, flaggedColumn, flags, wide);
      flags = zeros();
      flaggedColumn = column;
    }
    const sample = i8x16.splat(<i8>(at - (bottom >> counterShift)));
    flags = v128.bitselect(direction, flags, i8x16.eq(sampleOfCounter, sample));
  }
  addToMask(job, row, flaggedColumn, flags, wide);
}

export function flagScanlinePrologue(args: usize, lmb: usize): void {
  copyRecord<ScanlineJob>(lmb, args);
}

export function flagScanline(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<ScanlineJob>(lmb);
  const scanline = loadRecord<Scanline>(edgeBuffer(job), job.scanlines + item * bytesOf<Scanline>());
  const wide = scanline.wide;
  for (let next = scanline.head; next != 0;) {
    const edge = loadRecord<ActiveEdge>(edgeBuffer(job), next);
    flagEdge(job, edge, item, wide);
    next = edge.next;
  }
}
