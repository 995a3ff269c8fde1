// Keeps the OpenVG object that stands for each of a scene's values, for as long as the scene may draw that value.

/** So few objects are not worth a walk of the scene. */
const FEWEST_TO_SWEEP = 64;

export class Bindings<Key, Bound> {
  private readonly entries = new Map<Key, { readonly bound: Bound; frame: number }>();
  private frame = 0;
  private sweepAt = FEWEST_TO_SWEEP;

  constructor(
    private readonly create: (key: Key) => Bound,
    private readonly destroy: (bound: Bound) => void,
  ) {}

  get(key: Key): Bound {
    let entry = this.entries.get(key);
    if (entry === undefined) this.entries.set(key, (entry = { bound: this.create(key), frame: 0 }));
    entry.frame = this.frame;
    return entry.bound;
  }

  /** Each time their number has doubled, destroys the objects that the last frame did not use and are not `wanted`. */
  nextFrame(wanted: () => Iterable<unknown>): void {
    const { entries } = this;
    if (entries.size >= this.sweepAt) {
      const kept = new Set(wanted());
      for (const [key, { bound, frame }] of entries) {
        if (frame === this.frame || kept.has(key)) continue;
        this.destroy(bound);
        entries.delete(key);
      }
      this.sweepAt = Math.max(FEWEST_TO_SWEEP, 2 * entries.size);
    }
    this.frame++;
  }

  clear(): void {
    for (const { bound } of this.entries.values()) this.destroy(bound);
    this.entries.clear();
  }
}
