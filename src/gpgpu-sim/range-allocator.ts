/** First-fit allocation of address ranges, with neighbours merged as they come back. */
export class RangeAllocator {
  /** Free ranges in address order, as start and end pairs. */
  private readonly free: number[];
  /** Nothing from here up has ever been handed out, so it is still zero. */
  untouchedFrom: number;

  constructor(start: number, end: number) {
    this.free = [start, end];
    this.untouchedFrom = start;
  }

  /** The start of a range of that size, or undefined if none is free. */
  take(bytes: number): number | undefined {
    const { free } = this;
    for (let i = 0; i < free.length; i += 2) {
      const start = free[i];
      if (free[i + 1] - start < bytes) continue;
      free[i] += bytes;
      if (free[i] === free[i + 1]) free.splice(i, 2);
      this.untouchedFrom = Math.max(this.untouchedFrom, start + bytes);
      return start;
    }
    return undefined;
  }

  giveBack(start: number, bytes: number): void {
    const { free } = this;
    const end = start + bytes;
    let next = 0;
    while (next < free.length && free[next] < start) next += 2;
    const joinsPrevious = next > 0 && free[next - 1] === start;
    const joinsNext = next < free.length && free[next] === end;
    if (joinsPrevious && joinsNext) free.splice(next - 1, 2);
    else if (joinsPrevious) free[next - 1] = end;
    else if (joinsNext) free[next] = start;
    else free.splice(next, 0, start, end);
  }

  get freeBytes(): number {
    return this.free.reduce((sum, bound, i) => sum + (i % 2 === 0 ? -bound : bound), 0);
  }
}
