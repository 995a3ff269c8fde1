// A schedule turns a batch, whose edges are already binned, into the launches that draw it.
import type { Placement } from '../batches/placement.js';
import type { RecordedBatch } from '../batches/recorded-batch.js';

export interface Schedule {
  /** Told of each draw as it joins the batch. */
  note?(draw: number, placement: Placement): void;
  launch(batch: RecordedBatch): void;
}
