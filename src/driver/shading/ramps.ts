// Colour ramps in device memory, cached with their paint. Each is as long as its stops and its size on the surface need.
import type { Heap } from '../../gpgpu-sim/heap.js';
import type { CacheMemory } from '../memory/cache-memory.js';
import { toLinear } from '../colour.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { GradientForms } from './gradient-forms.js';
import type { Paint } from './paint.js';

const STOP = 5;
const SHORTEST = 16;
/** However small a gradient is drawn, one that is steep enough gets this many entries. */
const ALWAYS_ALLOWED = 256;
const LONGEST = 16_384;
/** The steepest slope of the conversion to linear light. */
const LINEAR_GAIN = 2.3;

export interface Ramp {
  readonly entries: number;
  readonly linear: boolean;
  readonly straight: boolean;
  /** Of any entry, as a byte. */
  readonly leastAlpha: number;
  readonly heap: Heap;
  readonly address: number;
  /** Another of the same paint. */
  readonly next: Ramp | undefined;
}

/** The entries that keep neighbours within one 8-bit level: more than any ramp has, if two stops make a step. */
function smoothEntries({ stops, premultipliedRamp }: Paint): number {
  let entries = 0;
  for (let at = STOP; at < stops.length; at += STOP) {
    let change = 0;
    for (let i = at + 1; i < at + STOP; i++) change = Math.max(change, Math.abs(stops[i] - stops[i - STOP]));
    // A straight colour that is interpolated with its alpha can show twice the change of either.
    if (!premultipliedRamp && stops[at + 4] !== stops[at - 1]) change *= 2;
    if (change > 0) entries = Math.max(entries, (255 * change) / (stops[at] - stops[at - STOP]));
  }
  return Math.ceil(Math.min(entries, 2 * LONGEST));
}

function leastAlpha({ stops }: Paint): number {
  let least = 1;
  for (let at = 0; at < stops.length; at += STOP) least = Math.min(least, stops[at + 4]);
  return Math.round(255 * least);
}

export interface PaintRamps {
  readonly generation: number;
  readonly smoothEntries: number;
  newest: Ramp | undefined;
}

function writeRamp(words: Uint32Array, ramp: Ramp, paint: Paint): void {
  const { stops } = paint;
  const last = ramp.entries - 1;
  // Entry 0 also pads everything before the gradient, so it is the first stop even where others share its offset.
  writeBetweenStops(words, ramp, paint, 0, 0, 0, 1);
  let entry = 1;
  for (let to = STOP; to < stops.length; to += STOP) {
    const end = Math.max(entry, Math.ceil(stops[to] * last));
    writeBetweenStops(words, ramp, paint, to - STOP, to, entry, end);
    entry = end;
  }
  writeBetweenStops(words, ramp, paint, stops.length - STOP, stops.length - STOP, entry, last + 1);
}

/** The entries from `first` up to `end`. `from` and `to` are indices in the stops, and may be the same. */
function writeBetweenStops(
  words: Uint32Array,
  { address, entries, linear, straight }: Ramp,
  { stops, premultipliedRamp }: Paint,
  from: number,
  to: number,
  first: number,
  end: number,
): void {
  const start = stops[from] * (entries - 1);
  const step = from === to ? 0 : 1 / (stops[to] * (entries - 1) - start);
  const red = stops[from + 1];
  const green = stops[from + 2];
  const blue = stops[from + 3];
  const firstAlpha = stops[from + 4];
  const redChange = stops[to + 1] - red;
  const greenChange = stops[to + 2] - green;
  const blueChange = stops[to + 3] - blue;
  const lastAlpha = stops[to + 4];
  for (let entry = first; entry < end; entry++) {
    const along = (entry - start) * step;
    const alpha = firstAlpha + along * (lastAlpha - firstAlpha);
    // Interpolating premultiplied colours and dividing again weights each end by its alpha.
    const share = premultipliedRamp && alpha > 0 ? (along * lastAlpha) / alpha : along;
    const full = straight ? 255 : 255 * alpha;
    words[(address >>> 2) + entry] =
      byteOf(red + share * redChange, full, linear) |
      (byteOf(green + share * greenChange, full, linear) << 8) |
      (byteOf(blue + share * blueChange, full, linear) << 16) |
      (byteOf(alpha, 255, false) << 24);
  }
}

function byteOf(value: number, full: number, linear: boolean): number {
  return (full * (linear ? toLinear(value) : value) + 0.5) | 0;
}

export class Ramps {
  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {}

  /** A ramp that is right to half a level, or else to a quarter of a pixel. Undefined if it would be too long. */
  rampFor(paint: Paint, { lengthPixels }: GradientForms, linear: boolean, straight: boolean): Ramp | undefined {
    const { generation } = this.cache;
    if (paint.ramps?.generation !== generation)
      paint.ramps = { generation, smoothEntries: smoothEntries(paint), newest: undefined };
    const { ramps } = paint;
    const smooth = ramps.smoothEntries * (linear ? LINEAR_GAIN : 1);
    const needed = Math.min(smooth, Math.max(ALWAYS_ALLOWED, 2 * lengthPixels));
    if (needed > LONGEST) return undefined;
    const entries = 1 << (32 - Math.clz32(Math.max(SHORTEST, Math.ceil(needed)) - 1));
    for (let ramp = ramps.newest; ramp !== undefined; ramp = ramp.next) {
      if (ramp.entries === entries && ramp.linear === linear && ramp.straight === straight) return ramp;
    }
    return (ramps.newest = this.make(paint, entries, linear, straight, ramps.newest));
  }

  forget(paint: Paint): void {
    if (paint.ramps?.generation === this.cache.generation) {
      for (let ramp = paint.ramps.newest; ramp; ramp = ramp.next)
        this.queue.memory.freeLater(ramp.heap, ramp.address, 4 * ramp.entries);
    }
    paint.ramps = undefined;
  }

  private make(paint: Paint, entries: number, linear: boolean, straight: boolean, next: Ramp | undefined): Ramp {
    const { global, memory } = this.queue.gpu;
    const inGlobal = global.tryAllocate(4 * entries);
    const heap = inGlobal === undefined ? this.cache.system : global;
    const address = inGlobal ?? heap.allocate(4 * entries);
    const ramp = { entries, linear, straight, leastAlpha: leastAlpha(paint), heap, address, next };
    writeRamp(memory.u32, ramp, paint);
    return ramp;
  }
}
