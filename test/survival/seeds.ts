// How many seeds the property tests try, and the dice that a seed gives.

/** `QUEENVG_FUZZ=20 npm test` tries twenty times as many. */
const EFFORT = Number(process.env.QUEENVG_FUZZ ?? 1);

export function seeds(quickCount: number) {
  return Array.from({ length: Math.ceil(quickCount * EFFORT) }, (_, i) => i + 1);
}

export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x9e3779b9) | 1;
  }

  /** From 0 up to 1. */
  unit() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  chance(probability: number) {
    return this.unit() < probability;
  }

  whole(least: number, most: number) {
    return least + Math.floor(this.unit() * (most - least + 1));
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.whole(0, choices.length - 1)];
  }
}
