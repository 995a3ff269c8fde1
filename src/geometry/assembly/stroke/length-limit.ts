// A dry run of a trace, which refuses a path with too much of it in view before any dash is made.
import { piece } from '../curves/cubic';
import { refuse } from '../host';
import { minus, Point, taxicab } from '../points';

@unmanaged
class LengthLimit {
  /** The length still allowed. Pieces count for a little more than they measure. */
  left: f64;

  line(from: Point, to: Point): void {
    this.spend(taxicab(minus(to, from)));
  }

  curve(_continues: bool): void {
    this.spend(piece.size);
  }

  hidden(): void {
    // Skipped in one step, whatever its length.
  }

  endSubpath(_closed: bool, _last: Point): void {
    // Adds no length.
  }

  private spend(length: f64): void {
    this.left -= length;
    if (this.left < 0) refuse();
  }
}

export const lengthLimit = changetype<LengthLimit>(memory.data(offsetof<LengthLimit>(), 16));
