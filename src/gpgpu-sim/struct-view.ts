import type { MemoryViews } from './memory.js';

/** A movable window onto one struct in device memory. The build derives a subclass from each of the kernels' layouts. */
export class StructView {
  constructor(
    protected readonly memory: MemoryViews,
    public address = 0,
  ) {}

  at(address: number): this {
    this.address = address;
    return this;
  }
}
