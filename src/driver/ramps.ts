// Colour ramps in device memory, cached with their paint. Each is as long as its stops and its size on the surface need.
import type { Heap } from '../gpgpu-sim/heap.js';
import type { CacheMemory } from './cache-memory.js';
import { toLinear } from './colour.js';
import type { CommandQueue } from './command-queue.js';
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
  readonly heap: Heap;
  readonly address: number;
}

export class PaintRamps {
  readonly tables: Ramp[] = [];
  /** The entries that keep neighbours within one 8-bit level: infinite if two stops make a step. */
  readonly smoothEntries: number = 0;
  readonly leastAlpha: number = 1;

  constructor(
    readonly generation: number,
    { stops, premultipliedRamp }: Paint,
  ) {
    for (let at = 0; at < stops.length; at += STOP) this.leastAlpha = Math.min(this.leastAlpha, stops[at + 4]);
    for (let at = STOP; at < stops.length; at += STOP) {
      let change = 0;
      for (let i = at + 1; i < at + STOP; i++) change = Math.max(change, Math.abs(stops[i] - stops[i - STOP]));
      // A straight colour that is interpolated with its alpha can show twice the change of either.
      if (!premultipliedRamp && stops[at + 4] !== stops[at - 1]) change *= 2;
      if (change > 0)
        this.smoothEntries = Math.max(this.smoothEntries, (255 * change) / (stops[at] - stops[at - STOP]));
    }
  }
}

function writeRamp(words: Uint32Array, first: number, entries: number, paint: Paint, linear: boolean): void {
  const { stops, premultipliedRamp } = paint;
  const lastStop = stops.length - STOP;
  for (let entry = 0, to = STOP; entry < entries; entry++) {
    const offset = entry / (entries - 1);
    // Entry 0 also pads everything before the gradient, so it is the first stop even where others share its offset.
    while (entry > 0 && to < lastStop && stops[to] <= offset) to += STOP;
    const from = to - STOP;
    const along = entry === 0 ? 0 : offset >= stops[to] ? 1 : (offset - stops[from]) / (stops[to] - stops[from]);
    const alpha = stops[from + 4] + along * (stops[to + 4] - stops[from + 4]);
    // Interpolating premultiplied colours and dividing again weights each end by its alpha.
    const share = premultipliedRamp && alpha > 0 ? (along * stops[to + 4]) / alpha : along;
    let word = (255 * alpha + 0.5) << 24;
    for (let channel = 0; channel < 3; channel++) {
      const value = stops[from + 1 + channel] + share * (stops[to + 1 + channel] - stops[from + 1 + channel]);
      word |= (255 * alpha * (linear ? toLinear(value) : value) + 0.5) << (8 * channel);
    }
    words[first + entry] = word;
  }
}

export class Ramps {
  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {}

  of(paint: Paint): PaintRamps {
    const { generation } = this.cache;
    return paint.ramps?.generation === generation ? paint.ramps : (paint.ramps = new PaintRamps(generation, paint));
  }

  /** A ramp that is right to half a level, or else to a quarter of a pixel. Undefined if it would be too long. */
  rampFor(paint: Paint, lengthPixels: number, linear: boolean): Ramp | undefined {
    const { tables, smoothEntries } = this.of(paint);
    const needed = Math.min(smoothEntries * (linear ? LINEAR_GAIN : 1), Math.max(ALWAYS_ALLOWED, 2 * lengthPixels));
    if (needed > LONGEST) return undefined;
    const entries = Math.max(SHORTEST, 1 << (32 - Math.clz32(Math.max(1, Math.ceil(needed) - 1))));
    for (const ramp of tables) if (ramp.entries === entries && ramp.linear === linear) return ramp;

    const { global, memory } = this.queue.gpu;
    const inGlobal = global.tryAllocate(4 * entries);
    const heap = inGlobal === undefined ? this.cache.system : global;
    const ramp = { entries, linear, heap, address: inGlobal ?? heap.allocate(4 * entries) };
    writeRamp(memory.u32, ramp.address >>> 2, entries, paint, linear);
    tables.push(ramp);
    return ramp;
  }

  forget(paint: Paint): void {
    if (paint.ramps?.generation === this.cache.generation) {
      for (const { heap, address, entries } of paint.ramps.tables)
        this.queue.memory.freeLater(heap, address, 4 * entries);
    }
    paint.ramps = undefined;
  }
}
