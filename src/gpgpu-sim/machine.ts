// The machines that can be simulated: the presets, and the checks on any other.
import { type MachineParameters, MAX_CORES, PARAMETER_NAMES, PARAMETERS } from './machine-parameters.js';
import type { Simulator } from './timing/timed-device.js';

export { MAX_CORES };

export interface Machine extends MachineParameters {
  readonly name: string;
}

export const VECTOR_BYTES = 16;
/** The largest share of an LMB that one thread can have. */
export const MAX_THREAD_LMB_BYTES = 2 << 20;

const PAPER = {
  name: 'paper',
  cores: 7,
  threadsPerCore: 12,
  lmbVectors: 2048,
  gmbVectors: 16_384,
  clockMhz: 100,
  pixelBits: 16,
  dualPhase: true,
  pipelineDepth: 4,
  divideSlots: 8,
  gmbSlots: 2,
  busBytes: 16,
  busSetupCycles: 2,
  memoryLatency: 30,
  launchCycles: 100,
  grantCycles: 2,
  mergePixels: 8,
} as const;

export const MACHINES = {
  /** The FPGA board of Lee, Park and Lee (2011). `PARAMETERS` says which figures are theirs. */
  paper: PAPER,
  /** The same cores, with room enough for a thread to hold eight whole rows of a large surface. */
  desktop: {
    ...PAPER,
    name: 'desktop',
    cores: MAX_CORES,
    lmbVectors: 12 * 131_072,
    gmbVectors: 262_144,
    pixelBits: 32,
  },
} as const satisfies Record<string, Machine>;

export type MachineName = keyof typeof MACHINES;

export interface MachineOptions {
  /** A preset's name, or a description of your own. The default is `desktop`. */
  readonly machine?: MachineName | Machine;
  /** Simulated cores, 1 to 16. The default is the machine's. */
  readonly cores?: number;
  /** Real threads that carry the cores, the caller's included. The default is what the host has; at most `cores`. */
  readonly hostThreads?: number;
  /** From `loadSimulator`. The machine is then timed, on the caller's thread alone. */
  readonly simulator?: Simulator;
}

export function requireWholeNumber(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  }
}

function presetNamed(name: MachineName): Machine {
  if (Object.hasOwn(MACHINES, name)) return MACHINES[name];
  throw new RangeError(`machine must be one of ${Object.keys(MACHINES).join(', ')}, not '${name}'`);
}

/** The machine that the options describe. Throws a RangeError that names the first impossible figure. */
export function resolveMachine({ machine = 'desktop', cores }: MachineOptions): Machine {
  const base = typeof machine === 'string' ? presetNamed(machine) : machine;
  const resolved = { ...base, cores: cores ?? base.cores };
  for (const name of PARAMETER_NAMES) {
    const { values } = PARAMETERS[name];
    const value = resolved[name];
    if ('from' in values) requireWholeNumber(name, value as number, values.from, values.to);
    else if (!values.includes(value)) throw new RangeError(`${name} must be ${values.join(' or ')}, not ${value}`);
  }
  const largestLmb = (resolved.threadsPerCore * MAX_THREAD_LMB_BYTES) / VECTOR_BYTES;
  requireWholeNumber('lmbVectors', resolved.lmbVectors, 1, largestLmb);
  return resolved;
}

/** The bytes of a core's LMB that each of its threads owns. */
export function threadLmbBytes(machine: Machine): number {
  return Math.floor(machine.lmbVectors / machine.threadsPerCore) * VECTOR_BYTES;
}
