// Values by key, for keys that an animation may never repeat. When it is full it starts afresh.

export class BoundedCache<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: string, make: () => Value): Value {
    let value = this.values.get(key);
    if (value === undefined) {
      if (this.values.size === this.capacity) this.values.clear();
      this.values.set(key, (value = make()));
    }
    return value;
  }
}
