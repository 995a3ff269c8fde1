// Cascade layers. Siblings rank in the order in which they are first named, and a layer outranks those inside it.
import { LIMITS } from '../limits.js';

export class Layer {
  /** From the weakest. It is known once `rankFrom` has been called on the outermost layer. */
  rank = 0;
  private readonly inner = new Map<string | symbol, Layer>();

  /** The layer that a name such as `a.b` stands for. No name makes a new one. */
  named(name: string): Layer {
    const path = name === '' ? [Symbol()] : name.split('.', LIMITS.depth);
    return path.reduce<Layer>(({ inner }, part) => {
      const layer = inner.get(part) ?? new Layer();
      inner.set(part, layer);
      return layer;
    }, this);
  }

  /** Ranks this layer and those inside it, and returns the next rank. */
  rankFrom(first: number): number {
    this.rank = first;
    for (const layer of this.inner.values()) this.rank = layer.rankFrom(this.rank);
    return this.rank + 1;
  }
}
