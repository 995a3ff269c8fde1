// Every figure that describes a machine: its range, and where the `paper` machine's value comes from.

export const MAX_CORES = 16;

/** A simulated GP-GPU, as data. Memory sizes are in vectors of four 32-bit values. */
export interface MachineParameters {
  readonly cores: number;
  readonly threadsPerCore: number;
  readonly lmbVectors: number;
  readonly gmbVectors: number;
  readonly clockMhz: number;
  readonly pixelBits: number;
  readonly dualPhase: boolean;
  readonly pipelineDepth: number;
  readonly divideSlots: number;
  readonly gmbSlots: number;
  readonly busBytes: number;
  readonly busSetupCycles: number;
  readonly memoryLatency: number;
  readonly launchCycles: number;
  readonly grantCycles: number;
  readonly mergePixels: number;
}

export type ParameterName = keyof MachineParameters;

export interface Parameter {
  readonly meaning: string;
  /** Whole numbers from the first to the second, or else a list of all that are allowed. */
  readonly values: { readonly from: number; readonly to: number } | readonly (number | boolean)[];
  /** Why the `paper` machine has its value, if Lee, Park and Lee (2011) do not give it. */
  readonly assumption?: string;
}

export const PARAMETERS: Readonly<Record<ParameterName, Parameter>> = {
  cores: { meaning: 'simulated cores', values: { from: 1, to: MAX_CORES } },
  threadsPerCore: { meaning: 'threads in a core', values: { from: 1, to: 64 } },
  lmbVectors: { meaning: "a core's LMB, shared equally by its threads", values: { from: 1, to: 1 << 23 } },
  gmbVectors: {
    meaning: 'the GMB, shared by all cores',
    values: { from: 1, to: 1 << 22 },
    assumption: "256 KB fits in the FPGA's block RAM beside seven cores",
  },
  clockMhz: { meaning: 'the clock of cores and bus', values: { from: 1, to: 10_000 } },
  pixelBits: { meaning: 'the depth of the frame buffer that the timing commands draw to', values: [16, 32] },
  dualPhase: { meaning: 'whether two instructions can share an issue slot', values: [true, false] },
  pipelineDepth: {
    meaning: 'the fewest cycles between two issue slots of one thread',
    values: { from: 1, to: 64 },
    assumption: 'a short pipeline without forwarding: read, two cycles to execute, write',
  },
  divideSlots: {
    meaning: 'issue slots for a divide or a square root',
    values: { from: 1, to: 256 },
    assumption: 'a reciprocal and a multiply for each of four lanes in turn',
  },
  gmbSlots: {
    meaning: 'issue slots for an access to the GMB',
    values: { from: 1, to: 256 },
    assumption: 'one more than the LMB, to arbitrate between cores',
  },
  busBytes: {
    meaning: 'bytes that cross the bus in a cycle',
    values: { from: 1, to: 4096 },
    assumption: 'streams move vectors, and an LMB takes one a cycle',
  },
  busSetupCycles: {
    meaning: 'bus cycles that each transaction takes before its data',
    values: { from: 0, to: 1000 },
    assumption: 'one to arbitrate and one for the address',
  },
  memoryLatency: {
    meaning: 'cycles that a read takes beyond its time on the bus',
    values: { from: 0, to: 100_000 },
    assumption: "300 ns, for DRAM behind an FPGA's memory controller and interconnect",
  },
  launchCycles: {
    meaning: 'cycles from one barrier to the start of the next kernel',
    values: { from: 0, to: 1_000_000 },
    assumption: 'a command processor reads the next command from system memory: about three reads',
  },
  grantCycles: {
    meaning: 'cycles that the transfer sequencer takes to grant the bus',
    values: { from: 0, to: 1000 },
    assumption: 'one for the request and one for the grant',
  },
  mergePixels: {
    meaning: 'pixels that the global frame buffer merges in a cycle',
    values: { from: 1, to: 1024 },
    assumption: 'eight 32-bit pixels, a word of the 256-bit bus of Park and Kim',
  },
};

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];
