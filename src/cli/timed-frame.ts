/** What the commands that time a frame share: a flag for each machine parameter, and timed runs. */
import { InvalidArgumentError, type Command } from 'commander';
import {
  type MachineParameters,
  PARAMETER_NAMES,
  type Parameter,
  PARAMETERS,
} from '../gpgpu-sim/machine-parameters.js';
import { resolveMachine } from '../gpgpu-sim/machine.js';
import { type Context, type ContextOptions, type Machine, type Simulator, type TimingReport, VG } from '../index.js';
import type { Bench, Variation } from '../report/studies/variation.js';
import { drawOnce } from './draw-once.js';
import { wholeNumber } from './flag-values.js';
import { addFrameFlags, type Frame, type FrameFlags } from './frame.js';
import { eachWithProgress } from './progress.js';

export type TimedFlags = FrameFlags & Partial<MachineParameters>;

export function flagOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function parserOf(values: Parameter['values']): (text: string) => number | boolean {
  if ('from' in values) return wholeNumber(values.from, values.to);
  return (text) => {
    const value = values.find((allowed) => String(allowed) === text);
    if (value === undefined) throw new InvalidArgumentError(`It must be ${values.join(' or ')}.`);
    return value;
  };
}

/** Adds the input argument and the flags of `TimedFlags`. */
export function addTimedFlags(command: Command): Command {
  addFrameFlags(command).optionsGroup("Machine parameters (default: the machine's):");
  for (const name of PARAMETER_NAMES.filter((other) => other !== 'cores' && other !== 'dualPhase')) {
    command.option(`--${flagOf(name)} <n>`, PARAMETERS[name].meaning, parserOf(PARAMETERS[name].values));
  }
  return command
    .option('--dual-phase', 'let two instructions share an issue slot')
    .option('--no-dual-phase', 'give each its own')
    .optionsGroup('Options:');
}

/** The options of a context that draws the frame, on its machine as varied, to that machine's kind of frame buffer. */
export function optionsFor({ contextOptions }: Frame, variation: Variation): ContextOptions & { machine: Machine } {
  const parameters = PARAMETER_NAMES.map((name) => [name, variation[name] ?? contextOptions.machine[name]] as const);
  const machine = resolveMachine({ machine: { ...contextOptions.machine, ...Object.fromEntries(parameters) } });
  const { width, height } = contextOptions;
  // A recording has a format of its own.
  const format = contextOptions.format ?? (machine.pixelBits === 16 ? VG.sRGB_565 : VG.sRGBA_8888_PRE);
  return { ...contextOptions, ...variation, width, height, machine, format };
}

/** What `read` does with the context is not part of the frame's time. */
export function timeFrame<Result>(
  frame: Frame,
  options: ContextOptions,
  simulator: Simulator,
  read: (timing: TimingReport, vg: Context) => Result,
): Result {
  return drawOnce(frame, { ...options, simulator }, (vg) =>
    read({ ...(vg.statistics().timing as TimingReport), frames: frame.frames }, vg),
  );
}

/** Times variations of a frame. Timing is deterministic, so none is run twice. */
export function benchFor(frame: Frame, simulator: Simulator, base: Variation = {}): Bench {
  const known = new Map<string, TimingReport>();
  return {
    each: eachWithProgress,
    time(variation) {
      const options = optionsFor(frame, { ...base, ...variation });
      const { machine, schedule, prefetch, batching, lmbEdgeTable, lfbBytes } = options;
      const key = JSON.stringify([machine, schedule, prefetch, batching, lmbEdgeTable, lfbBytes]);
      const timing = known.get(key) ?? timeFrame(frame, options, simulator, (report) => report);
      known.set(key, timing);
      return timing;
    },
  };
}
