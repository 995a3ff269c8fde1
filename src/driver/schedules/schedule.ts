// A schedule turns a batch, whose edges are already binned, into the launches that draw it.
import type { RecordedBatch } from '../batches/recorded-batch.js';

export interface DrawExtent {
  readonly firstStrip: number;
  readonly lastStrip: number;
  /** An upper bound. */
  readonly binnedEdges: number;
}

export interface Schedule {
  /** Told of each draw as it joins the batch. */
  note?(draw: number, extent: DrawExtent): void;
  launch(batch: RecordedBatch): void;
}
