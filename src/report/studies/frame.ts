/** One timed frame, stage by stage and cause by cause. */
import type { RgbaImage } from '../../codec/rgba-image.js';
import { PARAMETER_NAMES, PARAMETERS } from '../../gpgpu-sim/machine-parameters.js';
import { type Machine, MACHINES, VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import {
  CAUSE_NAMES,
  CAUSES,
  type CycleCauses,
  type Timeline,
  type TimingReport,
} from '../../gpgpu-sim/timing/report.js';
import { type Bars, count, type Exhibit, fixed, percent, type Section } from '../document.js';

const ACTIVITY_COLUMNS = 160;

export function framesPerSecond({ seconds, frames = 1 }: TimingReport): number {
  return frames / seconds;
}

function frameSection(timing: TimingReport): Section {
  const { cycles, instructions, machine } = timing;
  const kinds = ['scalar', 'vector', 'memory', 'branch'] as const;
  const mix = kinds.map((kind) => `${percent(timing[`${kind}Instructions`], instructions)} ${kind}`);
  return {
    heading: (timing.frames ?? 1) === 1 ? 'Simulated frame' : `${count(timing.frames ?? 1)} simulated frames, in total`,
    notes: ["The device's time only: the host's tessellation is not part of it."],
    table: [
      ['Figure', 'Value', ''],
      ['Cycles', count(cycles), `${fixed(1000 * timing.seconds)} ms at ${machine.clockMhz} MHz`],
      ['Frames a second', fixed(framesPerSecond(timing)), ''],
      ['Instructions', count(instructions), mix.join(', ')],
      ['Dual-phase pairs', count(timing.dualPhasePairs), ''],
      ['Bus bytes read', count(timing.busBytesRead), ''],
      ['Bus bytes written', count(timing.busBytesWritten), ''],
      [
        'Bus transactions',
        count(timing.busTransactions),
        `busy for ${percent(timing.busBusyCycles, cycles)} of the frame`,
      ],
      [
        'Peak LMB vectors',
        count(Math.ceil(timing.peakLmbBytes / VECTOR_BYTES)),
        `of ${count(machine.lmbVectors)} a core`,
      ],
    ],
  };
}

function stageSection({ stages, cycles, machine }: TimingReport): Section {
  return {
    heading: 'Stages',
    table: [
      ['Kernel', 'Launches', 'Work items', 'Cycles', 'Share', 'Instructions', 'Issuing', 'Bus busy', 'Bus bytes'],
      ...stages.map((stage) => [
        stage.kernel,
        count(stage.launches),
        count(stage.workItems),
        count(stage.cycles),
        percent(stage.cycles, cycles),
        count(stage.instructions),
        percent(stage.causes.issue, stage.cycles * machine.cores),
        percent(stage.busBusyCycles, stage.cycles),
        count(stage.busBytesRead + stage.busBytesWritten),
      ]),
    ],
  };
}

/** Each row's cycles as shares of its whole. */
export function causeBars(rows: readonly (readonly [string, CycleCauses])[]): Bars {
  const bars = rows.flatMap(([label, causes]) => {
    const total = CAUSE_NAMES.reduce((sum, cause) => sum + causes[cause], 0);
    return CAUSE_NAMES.map((series) => ({ label, series, value: (100 * causes[series]) / total }));
  });
  return { kind: 'bars', x: 'Core cycles (%)', stacked: true, bars };
}

function causeSection({ causes, causesPerCore, stages, cycles, machine }: TimingReport): Section {
  const total = cycles * machine.cores;
  return {
    heading: 'Core cycles by cause',
    exhibits: [
      { caption: 'In each stage', ...causeBars(stages.map((stage) => [stage.kernel, stage.causes])) },
      { caption: 'On each core', ...causeBars(causesPerCore.map((ofCore, core) => [`core ${core}`, ofCore])) },
    ],
    table: [
      ['Cause', 'Cycles', 'Share', ''],
      ...CAUSE_NAMES.map((cause) => [cause, count(causes[cause]), percent(causes[cause], total), CAUSES[cause]]),
      ['all', count(total), percent(1), `${machine.cores} x ${count(cycles)}`],
    ],
  };
}

export function machineSection(machine: Machine): Section {
  return {
    heading: `The machine: ${machine.name}`,
    pageOnly: true,
    table: [
      ['Parameter', 'Value', 'Meaning', 'Source'],
      ...PARAMETER_NAMES.map((name) => {
        const { meaning, assumption } = PARAMETERS[name];
        const source = assumption === undefined ? 'the paper' : `assumed: ${assumption}`;
        const paperValue = MACHINES.paper[name];
        return [
          name,
          String(machine[name]),
          meaning,
          machine[name] === paperValue ? source : `changed from ${paperValue}`,
        ];
      }),
    ],
  };
}

function activity({ items }: Timeline, { machine, cycles, seconds }: TimingReport): Exhibit {
  const columnCycles = cycles / ACTIVITY_COLUMNS;
  const columnMs = (1000 * seconds) / ACTIVITY_COLUMNS;
  const cells = Array.from({ length: machine.cores * ACTIVITY_COLUMNS }, (_, cell) => {
    const column = cell % ACTIVITY_COLUMNS;
    return { row: Math.floor(cell / ACTIVITY_COLUMNS), from: column * columnMs, to: (column + 1) * columnMs, value: 0 };
  });
  for (const { core, start, end } of items) {
    const from = start / columnCycles;
    const to = Math.min(end / columnCycles, ACTIVITY_COLUMNS);
    for (let column = Math.floor(from); column < to; column++) {
      cells[core * ACTIVITY_COLUMNS + column].value += Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  const caption = 'The threads of each core that have a work item';
  return { caption, kind: 'heat map', x: 'Simulated time (ms)', y: 'Core', value: 'Threads', cells };
}

export function frameSections(timing: TimingReport, image: RgbaImage): Section[] {
  const exhibits: Exhibit[] = [{ caption: 'What the timed machine drew', kind: 'picture', image }];
  if (timing.timeline) exhibits.push(activity(timing.timeline, timing));
  return [
    { ...frameSection(timing), exhibits },
    stageSection(timing),
    causeSection(timing),
    machineSection(timing.machine),
  ];
}
