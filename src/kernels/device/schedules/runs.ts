// Finds one draw's plots in a strip's edge table, for the schedules that go path by path.
import { EdgeTable, PlotRun } from '../layouts/edge-table';
import { addressOf, bytesOf } from '../records';

/** Runs are in draw order. Null if the draw has no edge in the strip. */
export function findRun(table: EdgeTable, draw: u32): PlotRun | null {
  let first = table.runs;
  let end = table.runsEnd;
  while (first < end) {
    const middle = first + ((end - first) / (2 * bytesOf<PlotRun>())) * bytesOf<PlotRun>();
    const found: u32 = changetype<PlotRun>(middle).draw;
    if (found == draw) return changetype<PlotRun>(middle);
    if (found < draw) first = middle + bytesOf<PlotRun>();
    else end = middle;
  }
  return null;
}

export function firstPlotOf(table: EdgeTable, run: PlotRun): usize {
  if (addressOf(run) == table.runs) return table.plots;
  return changetype<PlotRun>(addressOf(run) - bytesOf<PlotRun>()).plotsEnd;
}
