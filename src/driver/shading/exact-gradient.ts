// A gradient's colours for the float pipeline: its stops as segments to interpolate along.
import { type Gradient, RampSegment } from '../../kernels/generated/layouts.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { type Paint, STOP_SIZE } from './paint.js';

export function writeColours({ gpu, memory }: CommandQueue, gradient: Gradient, paint: Paint): void {
  const { stops, premultipliedRamp } = paint;
  gradient.spread = paint.spread;
  gradient.straight = Number(!premultipliedRamp);
  const { f32 } = gpu.memory;
  const count = stops.length / STOP_SIZE;
  const segment = new RampSegment(gpu.memory, memory.allocate(count * RampSegment.BYTES));
  gradient.segments = segment.address;
  gradient.segmentCount = count;
  const channel = (stop: number, i: number): number =>
    stops[stop + 1 + i] * (premultipliedRamp && i < 3 ? stops[stop + 4] : 1);
  for (let from = 0; from < stops.length; from += STOP_SIZE, segment.at(segment.address + RampSegment.BYTES)) {
    const to = Math.min(from + STOP_SIZE, stops.length - STOP_SIZE);
    const length = stops[to] - stops[from];
    segment.offset = stops[from];
    for (let i = 0; i < 4; i++) {
      f32[(segment.address + RampSegment.colourOffset) / 4 + i] = channel(from, i);
      f32[(segment.address + RampSegment.slopeOffset) / 4 + i] =
        length > 1e-30 ? (channel(to, i) - channel(from, i)) / length : 0;
    }
  }
}
