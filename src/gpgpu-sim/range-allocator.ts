import { RangeList } from './range-list.js';

/** First-fit allocation of address ranges, with neighbours merged as they come back. */
export class RangeAllocator {
  private readonly free = new RangeList();
  /** Nothing from here up has ever been handed out, so it is still zero. */
  untouchedFrom: number;

  constructor(start: number, end: number) {
    this.free.insert(0, start, end);
    this.untouchedFrom = start;
  }

  /** The start of a range of that size, or undefined if none is free. */
  take(bytes: number): number | undefined {
    const { free } = this;
    for (let i = 0; i < free.count; i++) {
      const start = free.startOf(i);
      const spare = free.endOf(i) - start - bytes;
      if (spare < 0) continue;
      if (spare === 0) free.remove(i);
      else free.moveStart(i, start + bytes);
      this.untouchedFrom = Math.max(this.untouchedFrom, start + bytes);
      return start;
    }
    return undefined;
  }

  giveBack(start: number, bytes: number): void {
    const { free } = this;
    const end = start + bytes;
    let next = free.firstFrom(start);
    if (next > 0 && free.endOf(next - 1) === start) {
      start = free.startOf(--next);
      free.remove(next);
    }
    if (next < free.count && free.startOf(next) === end) free.moveStart(next, start);
    else free.insert(next, start, end);
  }

  get freeBytes(): number {
    const { free } = this;
    let bytes = 0;
    for (let i = 0; i < free.count; i++) bytes += free.endOf(i) - free.startOf(i);
    return bytes;
  }
}
