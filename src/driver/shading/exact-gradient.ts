// A gradient for the float pipeline: its function, and its stops as segments to interpolate along.
import { type Gradient, RampSegment } from '../../kernels/generated/layouts.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { GradientForms } from './gradient-forms.js';
import type { Paint } from './paint.js';

const STOP = 5;

function writeSegments({ gpu, memory }: CommandQueue, gradient: Gradient, { stops, premultipliedRamp }: Paint): void {
  const { f32 } = gpu.memory;
  const count = stops.length / STOP;
  const segment = new RampSegment(gpu.memory, memory.allocate(count * RampSegment.BYTES));
  gradient.segments = segment.address;
  gradient.segmentCount = count;
  const channel = (stop: number, i: number): number =>
    stops[stop + 1 + i] * (premultipliedRamp && i < 3 ? stops[stop + 4] : 1);
  for (let from = 0; from < stops.length; from += STOP, segment.at(segment.address + RampSegment.BYTES)) {
    const to = Math.min(from + STOP, stops.length - STOP);
    const length = stops[to] - stops[from];
    segment.offset = stops[from];
    for (let i = 0; i < 4; i++) {
      f32[(segment.address + RampSegment.colourOffset) / 4 + i] = channel(from, i);
      f32[(segment.address + RampSegment.slopeOffset) / 4 + i] =
        length > 1e-30 ? (channel(to, i) - channel(from, i)) / length : 0;
    }
  }
}

/** `forms` has located the paint. */
export function writeGradient(queue: CommandQueue, gradient: Gradient, paint: Paint, forms: GradientForms): void {
  forms.describe(paint);
  const { t, u, v, cone } = forms;
  gradient.tx = t.perColumn;
  gradient.ty = t.perRow;
  gradient.t0 = t.constant;
  gradient.ux = u.perColumn;
  gradient.uy = u.perRow;
  gradient.u0 = u.constant;
  gradient.vx = v.perColumn;
  gradient.vy = v.perRow;
  gradient.v0 = v.constant;
  gradient.cone = Number(cone !== undefined);
  gradient.firstRadius = cone?.firstRadius ?? 0;
  gradient.growth = cone?.growth ?? 0;
  gradient.curvature = cone?.curvature ?? 0;
  gradient.spread = paint.spread;
  gradient.straight = Number(!paint.premultipliedRamp);
  writeSegments(queue, gradient, paint);
}
