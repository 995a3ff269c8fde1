/** The one bus to system memory. It serves requests in the order in which they are made. */
export class Bus {
  freeAt = 0;

  /** Returns when the last byte will have crossed. */
  cross(now: number, cycles: number): number {
    return (this.freeAt = Math.max(this.freeAt, now) + cycles);
  }
}
