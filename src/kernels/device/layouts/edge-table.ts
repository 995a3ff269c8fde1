// A strip's active edge table: its edges ready to plot, grouped by draw.

/** An edge, set up for one strip. It does not depend on the tile, so every machine gives the same pixels. */
@unmanaged
export class Plot {
  /** For the tables, the distance at `firstColumn` and its step, x 2^24. For the exact plotter, f32 x and slope. */
  start: u32;
  step: u32;
  tableSlope: i16;
  /** The strip's sample rows at each end, 0 to 128. */
  fromRow: u8;
  toRow: u8;
  /** No sample of an earlier column is right of the edge, and all of the last column's are. Both stop at `columnLimit`. */
  firstColumn: u16;
  lastColumn: u16;
}

/** The plots of one draw. They start where the previous run's end. */
@unmanaged
export class PlotRun {
  plotsEnd: usize;
  /** Stretches of edges that keep one vertical direction. */
  chains: u32;
  draw: u32;
  /** Measured only where a strip has several tiles. */
  firstColumn: u16;
  lastColumn: u16;
}

@unmanaged
export class EdgeTable {
  plots: usize;
  runs: usize;
  runsEnd: usize;
}

@unmanaged
export class EdgeTableJob {
  binItems: usize;
  binItemsEnd: usize;
  sampleShift: u32;
  exact: bool;
  firstStrip: u32;
  /** The right edge of the whole surface. */
  columnLimit: u32;
  drawCount: u32;
  /** An EdgeTable for each strip. */
  tables: usize;
  /** Where tables that do not stay in the LMB go. Shared by all threads. */
  nextTable: usize;
  // LMB offsets, and their sizes.
  itemBuffer: usize;
  itemBufferBytes: usize;
  chunkBuffer: usize;
  plotBuffer: usize;
  markBuffer: usize;
  localTable: usize;
  localTableBytes: usize;
}

/** A table while it is being built. */
@unmanaged
export class EdgeTableBuilder extends EdgeTable {
  plotsEnd: usize;
  /** Where the latest edge ended, for the next one to compare. */
  lastExit: v128;
  // The run that is open.
  chains: u32;
  draw: u32;
  firstColumn: u32;
  lastColumn: u32;
}
