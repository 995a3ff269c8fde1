/** A study times one picture under many variations of its machine and schedule. */
import type { ScheduleOptions } from '../../driver/schedules/options.js';
import type { MachineParameters } from '../../gpgpu-sim/machine-parameters.js';
import type { TimingReport } from '../../gpgpu-sim/timing/report.js';
import { VG, VGError } from '../../index.js';

export type Variation = Partial<MachineParameters> & ScheduleOptions;

export interface Bench {
  time(variation: Variation): TimingReport;
  /** As `map`, while the user is shown how far `task` has got. */
  each<Step, Result>(task: string, steps: readonly Step[], run: (step: Step) => Result): Result[];
}

/** The timing, or else why the schedule does not fit in such a machine. */
export function timeIfItFits(bench: Bench, variation: Variation): TimingReport | string {
  try {
    return bench.time(variation);
  } catch (error) {
    if (error instanceof VGError && error.code === VG.OUT_OF_MEMORY_ERROR) return error.message;
    throw error;
  }
}
