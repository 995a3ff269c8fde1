// How the host writes the kernels' structs.
import type { MemoryViews } from './memory.js';

/** The words that each set of fields made, when it was first written. */
const presets = new WeakMap<object, number[]>();

/** A movable window onto one struct in device memory. The build derives a subclass from each of the kernels' layouts. */
export class StructView {
  /** The address in 32-bit words. Unlike an address it is always a small integer, which V8 indexes with directly. */
  protected word = 0;

  constructor(
    protected readonly memory: MemoryViews,
    address = 0,
  ) {
    this.at(address);
  }

  get address(): number {
    return 4 * this.word;
  }

  at(address: number): this {
    this.word = address >>> 2;
    return this;
  }

  /** Starts a struct of `bytes` with fields that never change, and leaves the others undefined. Far quicker than `Object.assign`. */
  preset(fields: Readonly<Partial<this>>, bytes: number): this {
    const { i32 } = this.memory;
    const first = this.word;
    const words = presets.get(fields);
    if (words) {
      for (let i = 0; i < words.length; i++) i32[first + i] = words[i];
    } else {
      Object.assign(this, fields);
      presets.set(fields, Array.from(i32.subarray(first, first + bytes / 4)));
    }
    return this;
  }
}
