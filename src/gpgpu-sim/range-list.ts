/** A list of ranges in address order. Unlike an array or a map, it makes no garbage as they come and go. */
export class RangeList {
  /** The start and the end of each. */
  private bounds = new Float64Array(8);
  count = 0;

  startOf(index: number): number {
    return this.bounds[2 * index];
  }

  endOf(index: number): number {
    return this.bounds[2 * index + 1];
  }

  /** The index of the first range that starts there or later; or `count`. */
  firstFrom(address: number): number {
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.startOf(middle) < address) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  moveStart(index: number, start: number): void {
    this.bounds[2 * index] = start;
  }

  insert(index: number, start: number, end: number): void {
    if (2 * this.count === this.bounds.length) {
      const full = this.bounds;
      this.bounds = new Float64Array(2 * full.length);
      this.bounds.set(full);
    }
    if (index < this.count) this.bounds.copyWithin(2 * index + 2, 2 * index, 2 * this.count);
    this.count++;
    this.bounds[2 * index] = start;
    this.bounds[2 * index + 1] = end;
  }

  remove(index: number): void {
    if (index < --this.count) this.bounds.copyWithin(2 * index, 2 * index + 2, 2 * this.count + 2);
  }
}
