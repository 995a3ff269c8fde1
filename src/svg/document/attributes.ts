// An element's attributes, in the order in which they were written. A large file has millions, so none is an object.
import { LIMITS } from '../limits.js';
import { interned } from './names.js';

export type AttributeValues = Readonly<Partial<Record<string, string>>>;

/** So few names are quicker to search than to index. */
const MOST_SEARCHED = 32;

export class Attributes {
  /** Each name is followed by its value. */
  constructor(private readonly items: string[]) {}

  static of(values: AttributeValues): Attributes {
    return new Attributes(Object.entries(values).flatMap(([name, value = '']) => [name, value]));
  }

  get count(): number {
    return this.items.length >> 1;
  }

  nameAt(index: number): string {
    return this.items[2 * index];
  }

  valueAt(index: number): string {
    return this.items[2 * index + 1];
  }

  get(name: string): string | undefined {
    const { items } = this;
    for (let at = 0; at < items.length; at += 2) if (items[at] === name) return items[at + 1];
    return undefined;
  }

  rename(index: number, name: string): void {
    this.items[2 * index] = name;
  }
}

/** Gathers the attributes of one tag after another. */
export class AttributeCollector {
  private readonly items: string[] = [];
  private end = 0;
  /** Those after the first `MOST_SEARCHED`. */
  private laterNames: Set<string> | undefined = undefined;

  /** Returns false, and changes nothing, if the name is taken. */
  add(written: string, value: string): boolean {
    const { items, end } = this;
    const name = interned(written);
    // A tag that has passed the limit will be refused anyway.
    if (end > 2 * LIMITS.attributes) return true;
    const searchedEnd = Math.min(end, 2 * MOST_SEARCHED);
    for (let at = 0; at < searchedEnd; at += 2) if (items[at] === name) return false;
    if (this.laterNames?.has(name)) return false;
    if (end >= 2 * MOST_SEARCHED) (this.laterNames ??= new Set()).add(name);
    items[end] = name;
    items[end + 1] = value;
    this.end = end + 2;
    return true;
  }

  /** Those that were added since the last call. */
  take(): Attributes {
    const attributes = new Attributes(this.items.slice(0, this.end));
    this.end = 0;
    this.laterNames = undefined;
    return attributes;
  }
}
