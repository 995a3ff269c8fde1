/** The simulated GP-GPU, as data. Memory sizes are in vectors of four 32-bit values. */
export interface Machine {
  readonly name: string;
  readonly cores: number;
  readonly threadsPerCore: number;
  /** The local memory block of one core, shared equally by its threads. */
  readonly lmbVectors: number;
  /** The global memory block, shared by all cores. */
  readonly gmbVectors: number;
}

export const VECTOR_BYTES = 16;
export const MAX_CORES = 16;
/** The largest share of an LMB that one thread can have. */
export const MAX_THREAD_LMB_BYTES = 2 << 20;

export const MACHINES = {
  /** The FPGA board of Lee, Park and Lee (2011). They do not give the size of the GMB. */
  paper: { name: 'paper', cores: 7, threadsPerCore: 12, lmbVectors: 2048, gmbVectors: 16_384 },
  /** Room enough for a thread to hold eight whole rows of a large surface. */
  desktop: { name: 'desktop', cores: MAX_CORES, threadsPerCore: 12, lmbVectors: 12 * 131_072, gmbVectors: 262_144 },
} as const satisfies Record<string, Machine>;

export type MachineName = keyof typeof MACHINES;

export interface MachineOptions {
  /** A preset's name, or a description of your own. The default is `desktop`. */
  readonly machine?: MachineName | Machine;
  /** Simulated cores, 1 to 16. The default is the machine's. */
  readonly cores?: number;
  /** Real threads that carry the cores, the caller's included. The default is what the host has; at most `cores`. */
  readonly hostThreads?: number;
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
  requireWholeNumber('cores', resolved.cores, 1, MAX_CORES);
  requireWholeNumber('threadsPerCore', resolved.threadsPerCore, 1, 64);
  const largestLmb = (resolved.threadsPerCore * MAX_THREAD_LMB_BYTES) / VECTOR_BYTES;
  requireWholeNumber('lmbVectors', resolved.lmbVectors, 1, largestLmb);
  requireWholeNumber('gmbVectors', resolved.gmbVectors, 1, 1 << 22);
  return resolved;
}

/** The bytes of a core's LMB that each of its threads owns. */
export function threadLmbBytes(machine: Machine): number {
  return Math.floor(machine.lmbVectors / machine.threadsPerCore) * VECTOR_BYTES;
}
