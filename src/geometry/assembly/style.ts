// The stroke in hand, as the host describes it.
import { Cap } from '../shared/stroke-ends';
import { StrokeRecord } from './layouts/records';

@unmanaged
export class Style extends StrokeRecord {
  /** Whether a stroke of no length shows. */
  get drawsDots(): bool {
    return this.cap != Cap.Butt;
  }
}

export const style = changetype<Style>(memory.data(offsetof<Style>(), 16));
