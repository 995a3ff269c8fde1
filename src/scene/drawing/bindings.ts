// Keeps the OpenVG object that stands for each of a scene's values, for as long as the scene may draw that value.

/** An object weighs 1, and 1 more for each of these, so that a few frames of video count as many small shapes do. */
const BYTES_PER_WEIGHT = 1 << 18;
/** So little is not worth a walk of the scene. */
const LEAST_WEIGHT_TO_SWEEP = 64;

export interface Binder<Key, Bound> {
  create(key: Key): Bound;
  destroy(bound: Bound): void;
  /** Roughly, once it has been drawn. */
  bytesOf(key: Key, bound: Bound): number;
}

interface Entry<Key, Bound> {
  readonly key: Key;
  readonly bound: Bound;
  frame: number;
}

export class Bindings<Key, Bound> {
  private readonly entries = new Map<Key, Entry<Key, Bound>>();
  /** Those that `weight` does not count yet. */
  private readonly unweighed: Entry<Key, Bound>[] = [];
  private frame = 0;
  private weight = 0;
  private sweepAt = LEAST_WEIGHT_TO_SWEEP;

  constructor(private readonly binder: Binder<Key, Bound>) {}

  get(key: Key): Bound {
    let entry = this.entries.get(key);
    if (entry === undefined) {
      this.entries.set(key, (entry = { key, bound: this.binder.create(key), frame: 0 }));
      this.unweighed.push(entry);
    }
    entry.frame = this.frame;
    return entry.bound;
  }

  /** Each time their weight has doubled, destroys the objects that the last frame did not use and are not `wanted`. */
  nextFrame(wanted: () => Iterable<unknown>): void {
    this.weight += this.weigh(this.unweighed);
    this.unweighed.length = 0;
    if (this.weight >= this.sweepAt) this.sweep(new Set(wanted()));
    this.frame++;
  }

  clear(): void {
    for (const { bound } of this.entries.values()) this.binder.destroy(bound);
    this.entries.clear();
    this.unweighed.length = 0;
  }

  private sweep(wanted: ReadonlySet<unknown>): void {
    for (const { key, bound, frame } of this.entries.values()) {
      if (frame === this.frame || wanted.has(key)) continue;
      this.binder.destroy(bound);
      this.entries.delete(key);
    }
    this.weight = this.weigh(this.entries.values());
    this.sweepAt = Math.max(LEAST_WEIGHT_TO_SWEEP, 2 * this.weight);
  }

  private weigh(entries: Iterable<Entry<Key, Bound>>): number {
    let weight = 0;
    for (const { key, bound } of entries) weight += 1 + this.binder.bytesOf(key, bound) / BYTES_PER_WEIGHT;
    return weight;
  }
}
