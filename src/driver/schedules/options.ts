// The options that choose a schedule, and their checks.
import { type MachineOptions, requireWholeNumber, resolveMachine } from '../../gpgpu-sim/machine.js';
import { ObjectSchedule } from './object.js';
import { ResidentSchedule } from './resident.js';
import type { Schedule } from './schedule.js';
import { StreamedSchedule } from './streamed.js';

export const SCHEDULES = ['resident', 'streamed', 'object'] as const;
export type ScheduleName = (typeof SCHEDULES)[number];

/** What Park and Kim found enough for each of 16 renderers. */
export const DEFAULT_LFB_BYTES = 10 * 1024;
export const MAX_LFB_BYTES = 1 << 24;

/** The streamed schedule's optimisations. Each is on by default, and none changes a pixel. */
export interface StreamedSwitches {
  /** Fetch the next batch of the mask while this one is shaded. */
  readonly prefetch?: boolean;
  /** Move 80 pixels at a time, rather than one. */
  readonly batching?: boolean;
  /** Keep the heads of the scanlines' edge lists in the LMB while edges are linked. */
  readonly lmbEdgeTable?: boolean;
}

export interface ScheduleOptions extends StreamedSwitches {
  /** How the cores share the work. `resident`, the default, is the fast one; the others follow the papers. */
  readonly schedule?: ScheduleName;
  /** For `object`: each core's local frame buffer, both halves, which comes out of its LMB. The default is 10,240. */
  readonly lfbBytes?: number;
}

/** Throws a RangeError that names the first impossible option, or OutOfDeviceMemory if the LMB is too small for them. */
export function createSchedule(options: MachineOptions & ScheduleOptions): Schedule {
  const { schedule = 'resident', lfbBytes = DEFAULT_LFB_BYTES } = options;
  const { prefetch = true, batching = true, lmbEdgeTable = true } = options;
  const switches = { prefetch, batching, lmbEdgeTable };
  if (!SCHEDULES.includes(schedule)) {
    throw new RangeError(`schedule must be one of ${SCHEDULES.join(', ')}, not '${schedule}'`);
  }
  for (const [name, value] of Object.entries<unknown>(switches)) {
    if (typeof value !== 'boolean') throw new RangeError(`${name} must be true or false, not ${JSON.stringify(value)}`);
  }
  requireWholeNumber('lfbBytes', lfbBytes, 1, MAX_LFB_BYTES);
  if (schedule === 'resident') return new ResidentSchedule();
  const machine = resolveMachine(options);
  return schedule === 'streamed' ? new StreamedSchedule(machine, switches) : new ObjectSchedule(machine, lfbBytes);
}
