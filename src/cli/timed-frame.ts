/** What the commands that time a frame share: a flag for each machine parameter, and one timed run. */
import { InvalidArgumentError, type Command } from 'commander';
import {
  type MachineParameters,
  PARAMETER_NAMES,
  type ParameterName,
  PARAMETERS,
} from '../gpgpu-sim/machine-parameters.js';
import { resolveMachine } from '../gpgpu-sim/machine.js';
import {
  type Context,
  type ContextOptions,
  createContext,
  type Machine,
  type Simulator,
  type TimingReport,
  VG,
} from '../index.js';
import { wholeNumber } from './flag-values.js';
import { addFrameFlags, type Frame, type FrameFlags } from './frame.js';

export type TimedFlags = FrameFlags & Partial<MachineParameters>;

export interface TimedRun {
  readonly timing: TimingReport;
  readonly wallSeconds: number;
}

export function flagOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function parameterParser(name: ParameterName): (text: string) => number | boolean {
  const { values } = PARAMETERS[name];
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
    command.option(`--${flagOf(name)} <n>`, PARAMETERS[name].meaning, parameterParser(name));
  }
  return command
    .option('--dual-phase', 'let two instructions share an issue slot')
    .option('--no-dual-phase', 'give each its own')
    .optionsGroup('Output:');
}

export function withParameters(machine: Machine, changes: Partial<MachineParameters>): Machine {
  const parameters = PARAMETER_NAMES.map((name) => [name, changes[name] ?? machine[name]] as const);
  return resolveMachine({ machine: { ...machine, ...Object.fromEntries(parameters) } });
}

/** The options of a context that draws the frame to the machine's own kind of frame buffer. */
export function optionsOn(machine: Machine, frame: Frame): ContextOptions {
  const format = machine.pixelBits === 16 ? VG.sRGB_565 : VG.sRGBA_8888_PRE;
  return { ...frame.contextOptions, machine, cores: undefined, format };
}

/** Draws the frame in a context of its own. `afterwards` may read it, which is not part of the frame's time. */
export function timeFrame(
  frame: Frame,
  options: ContextOptions,
  simulator: Simulator,
  afterwards?: (vg: Context) => void,
): TimedRun {
  const vg = createContext({ ...options, simulator });
  try {
    const start = performance.now();
    frame.draw(vg);
    const wallSeconds = (performance.now() - start) / 1000;
    const timing = vg.statistics().timing as TimingReport;
    afterwards?.(vg);
    return { timing, wallSeconds };
  } finally {
    vg.close();
  }
}
