/** A dry run of a trace, which refuses a path with too much of it in view before any dash is made. */
import { TooComplex } from './capacity.js';
import type { Cubic } from './cubic.js';
import type { Follower } from './tracer.js';

export class LengthLimit implements Follower {
  /** The length still allowed. Pieces count for a little more than they measure. */
  left = 0;

  line(piece: Cubic): void {
    this.left -= piece.size();
    if (this.left < 0) throw new TooComplex();
  }

  curve(piece: Cubic): void {
    this.line(piece);
  }

  hidden(): void {
    // Skipped in one step, whatever its length.
  }

  endSubpath(): void {
    // Adds no length.
  }
}
