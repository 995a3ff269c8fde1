/** One timed frame, as tables. */
import { PARAMETER_NAMES, PARAMETERS } from '../gpgpu-sim/machine-parameters.js';
import { type Machine, MACHINES, VECTOR_BYTES } from '../gpgpu-sim/machine.js';
import { CAUSE_NAMES, CAUSES, type TimingReport } from '../gpgpu-sim/timing/report.js';
import { count, fixed, percent, type Section } from './document.js';

export function framesPerSecond({ seconds }: TimingReport): number {
  return 1 / seconds;
}

export function frameSection(timing: TimingReport): Section {
  const { cycles, instructions, machine } = timing;
  const kinds = ['scalar', 'vector', 'memory', 'branch'] as const;
  const mix = kinds.map((kind) => `${percent(timing[`${kind}Instructions`], instructions)} ${kind}`);
  return {
    heading: 'Simulated frame',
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

export function stageSection({ stages, cycles, machine }: TimingReport): Section {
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

export function causeSection({ causes, cycles, machine }: TimingReport): Section {
  const total = cycles * machine.cores;
  return {
    heading: 'Core cycles by cause',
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
