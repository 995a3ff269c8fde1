// What is cached with a gradient paint: its function, and a ramp of each length and kind that it has been drawn with.
import { GradientRecord } from '../generated/layouts.js';
import { type CacheMemory, NEVER_CACHED } from '../memory/cache-memory.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { describeGradient } from './gradient-forms.js';
import type { Paint } from './paint.js';
import { bytesOfRamp, leastAlpha, type Ramp, smoothEntries, writeRamp } from './ramps.js';

export class Gradients {
  private readonly record: GradientRecord;

  constructor(
    private readonly queue: CommandQueue,
    private readonly cache: CacheMemory,
  ) {
    this.record = new GradientRecord(queue.gpu.memory);
  }

  /** The address of the paint's `GradientRecord`. */
  recordOf(paint: Paint): number {
    if (paint.moved || paint.generation !== this.cache.generation) this.describe(paint);
    return paint.gradient;
  }

  /** Puts a ramp in the paint's record. */
  useRamp(paint: Paint, key: number): void {
    let ramp = paint.ramps;
    while (ramp !== undefined && ramp.key !== key) ramp = ramp.next;
    ramp ??= paint.ramps = this.makeRamp(paint, key);
    const record = this.record.at(paint.gradient);
    record.rampKey = key;
    record.ramp = ramp.address;
  }

  forget(paint: Paint): void {
    if (paint.generation !== this.cache.generation) return;
    // Only the host reads the record.
    this.cache.records.free(paint.gradient >>> 0, GradientRecord.BYTES);
    for (let ramp = paint.ramps; ramp; ramp = ramp.next)
      this.queue.memory.freeLater(ramp.heap, ramp.address, bytesOfRamp(ramp.key));
    paint.generation = NEVER_CACHED;
  }

  private describe(paint: Paint): void {
    const { cache, record } = this;
    if (paint.generation !== cache.generation) {
      paint.gradient = record.at(cache.records.allocate(GradientRecord.BYTES)).address | 0;
      paint.generation = cache.generation;
      paint.ramps = undefined;
      record.rampKey = 0;
      record.smoothEntries = smoothEntries(paint);
      record.leastAlpha = leastAlpha(paint);
    }
    describeGradient(record.at(paint.gradient), paint);
    paint.moved = false;
  }

  private makeRamp(paint: Paint, key: number): Ramp {
    const { global, memory } = this.queue.gpu;
    const inGlobal = global.tryAllocate(bytesOfRamp(key));
    const heap = inGlobal === undefined ? this.cache.system : global;
    const ramp = { key, heap, address: inGlobal ?? heap.allocate(bytesOfRamp(key)), next: paint.ramps };
    writeRamp(memory.u32, ramp, paint);
    return ramp;
  }
}
