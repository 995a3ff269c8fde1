// A map from words to words, for what is looked up in every call. Unlike a Map, it makes no garbage as keys come and go.

export const ABSENT = -1;

const EMPTY = 0;
const FIRST_BITS = 6;
/** 2³² over the golden ratio, which spreads keys that count up evenly. */
const SPREAD = 0x9e3779b9 | 0;

/** Open addressing with linear probing, at most a quarter full. No key can be 0. */
export class IntMap {
  private keys = new Int32Array(1 << FIRST_BITS);
  private values = new Int32Array(1 << FIRST_BITS);
  private shift = 32 - FIRST_BITS;
  private size = 0;

  get(key: number): number {
    const slot = this.slotOf(key);
    return this.keys[slot] === EMPTY ? ABSENT : this.values[slot];
  }

  /** `key` must be absent. */
  set(key: number, value: number): void {
    if (4 * this.size >= this.keys.length) this.grow();
    const slot = this.slotOf(key);
    this.keys[slot] = key;
    this.values[slot] = value;
    this.size++;
  }

  /** Later keys of the same run move back into the gap, if their search would have stopped at it. */
  delete(key: number): void {
    const { keys, values } = this;
    const mask = keys.length - 1;
    let gap = this.slotOf(key);
    if (keys[gap] === EMPTY) return;
    for (let slot = (gap + 1) & mask; keys[slot] !== EMPTY; slot = (slot + 1) & mask) {
      if (((slot - this.homeOf(keys[slot])) & mask) < ((slot - gap) & mask)) continue;
      keys[gap] = keys[slot];
      values[gap] = values[slot];
      gap = slot;
    }
    keys[gap] = EMPTY;
    this.size--;
  }

  private homeOf(key: number): number {
    return Math.imul(key, SPREAD) >>> this.shift;
  }

  /** Where `key` is, or else where it would go. */
  private slotOf(key: number): number {
    const { keys } = this;
    let slot = this.homeOf(key);
    while (keys[slot] !== key && keys[slot] !== EMPTY) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }

  private grow(): void {
    const { keys, values } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.values = new Int32Array(2 * keys.length);
    this.shift--;
    this.size = 0;
    keys.forEach((key, slot) => key !== EMPTY && this.set(key, values[slot]));
  }
}
