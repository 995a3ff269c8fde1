// The stroke in hand, as the host describes it.
import { Cap, Join } from '../../shared/stroke-ends';
import { StrokeRecord } from '../layouts/records';

@unmanaged
export class Style extends StrokeRecord {
  /** Whether a stroke of no length shows. */
  get drawsDots(): bool {
    return this.cap != Cap.Butt;
  }

  /** The length of the whole dash pattern. */
  get period(): f64 {
    return this.lengthBefore(this.dashCount);
  }

  dashLength(entry: u32): f64 {
    return load<f64>(this.dashes + 8 * entry);
  }

  lengthBefore(entry: u32): f64 {
    let sum: f64 = 0;
    for (let i: u32 = 0; i < entry; i++) sum += this.dashLength(i);
    return sum;
  }

  /** A pattern shorter than the tolerance could take any amount of work, so one that looks the same takes its place. */
  coarsenDashes(tolerance: f64): void {
    const period = this.period;
    if (this.dashCount == 0 || period >= tolerance) return;
    if (this.cap == Cap.Round && period < this.width / 2) {
      this.dashCount = 0;
      this.join = Join.Round;
      return;
    }
    const stretch = tolerance / period;
    for (let i: u32 = 0; i < this.dashCount; i++) store<f64>(this.dashes + 8 * i, this.dashLength(i) * stretch);
    this.dashPhase = (this.dashPhase % period) * stretch;
  }
}

export const style = changetype<Style>(memory.data(offsetof<Style>(), 16));
