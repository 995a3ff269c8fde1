/** Sweeps: how the frame rate of each schedule moves with one parameter, such as the number of cores. */
import type { ScheduleName } from '../../driver/schedules/options.js';
import { CAUSE_NAMES, type CycleCauses } from '../../gpgpu-sim/timing/report.js';
import { type Exhibit, fixed, type Section, times } from '../document.js';
import { causeBars, framesPerSecond } from './frame.js';
import { type Bench, timeIfItFits, type Variation } from './variation.js';

export interface Sweep {
  readonly parameter: keyof Variation;
  readonly values: readonly (number | boolean)[];
}

export interface SweepPoint {
  readonly schedule: ScheduleName;
  readonly value: number | boolean;
  readonly cycles: number;
  readonly fps: number;
  /** Over the schedule's first point. */
  readonly speedUp: number;
  readonly causes: CycleCauses;
}

export interface SweepResult extends Sweep {
  readonly points: SweepPoint[];
  /** The variations that cannot run. */
  readonly misfits: { schedule: ScheduleName; value: number | boolean; reason: string }[];
}

export function runSweep(bench: Bench, sweep: Sweep, schedules: readonly ScheduleName[]): SweepResult {
  const result: SweepResult = { ...sweep, points: [], misfits: [] };
  const steps = schedules.flatMap((schedule) => sweep.values.map((value) => ({ schedule, value })));
  bench.each(`Sweeping ${sweep.parameter}`, steps, ({ schedule, value }) => {
    const timing = timeIfItFits(bench, { schedule, [sweep.parameter]: value });
    if (typeof timing === 'string') return result.misfits.push({ schedule, value, reason: timing });
    const { cycles, causes } = timing;
    const fps = framesPerSecond(timing);
    const speedUp = fps / (result.points.find((point) => point.schedule === schedule)?.fps ?? fps);
    return result.points.push({ schedule, value, cycles, fps, speedUp, causes });
  });
  if (result.points.length === 0) throw new Error(result.misfits[0].reason);
  return result;
}

function mainStall({ causes }: SweepPoint): string {
  return CAUSE_NAMES.filter((cause) => cause !== 'issue').sort((a, b) => causes[b] - causes[a])[0];
}

function curves({ parameter, points, values }: SweepResult): Exhibit[] {
  const numbers = values.map(Number);
  const spansOctaves = parameter !== 'cores' && Math.min(...numbers) > 0;
  const curve = (y: string, of: (point: SweepPoint) => number): Exhibit & { kind: 'lines' } => ({
    caption: `${y}, simulated`,
    kind: 'lines',
    x: parameter,
    y,
    logarithmic: spansOctaves ? 'x' : undefined,
    points: points.map((point) => ({ series: point.schedule, x: Number(point.value), y: of(point) })),
  });
  const speedUp = curve('Speed-up', (point) => point.speedUp);
  const ideal = parameter === 'cores' ? numbers.map((x) => ({ series: 'ideal', x, y: x / numbers[0] })) : [];
  return [{ ...speedUp, points: [...speedUp.points, ...ideal] }, curve('Frames a second', (point) => point.fps)];
}

export function sweepSection(heading: string, result: SweepResult): Section {
  const { parameter, values, points, misfits } = result;
  const schedules = [...new Set(points.map(({ schedule }) => schedule))];
  const cells = (schedule: ScheduleName, value: number | boolean): string[] => {
    const point = points.find((other) => other.schedule === schedule && other.value === value);
    return point ? [fixed(point.fps), times(point.speedUp), mainStall(point)] : ['-', '-', '-'];
  };
  const causesOf = (schedule: ScheduleName): Exhibit => ({
    caption: `Where the cycles of ${schedule} go, by ${parameter}`,
    ...causeBars(
      points.filter((point) => point.schedule === schedule).map((point) => [String(point.value), point.causes]),
    ),
  });
  return {
    heading,
    table: [
      [parameter, ...schedules.flatMap((schedule) => [`${schedule} fps`, 'speed-up', 'main stall'])],
      ...values.map((value) => [String(value), ...schedules.flatMap((schedule) => cells(schedule, value))]),
    ],
    notes: misfits.map(({ schedule, value, reason }) => `${schedule} cannot run with ${parameter} ${value}. ${reason}`),
    exhibits: [...curves(result), ...schedules.map(causesOf)],
  };
}
