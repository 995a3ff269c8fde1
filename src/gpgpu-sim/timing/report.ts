// What a timed device reports. Every figure is simulated, and the same on any host.
import type { Machine } from '../machine.js';

/** Each cycle of each core is charged to one of these. An empty slot goes to the first wait that applies. */
export const CAUSES = {
  issue: 'issuing an instruction, or a dual-phase pair',
  divide: 'the further slots of a divide or a square root',
  gmb: 'the further slots of an access to the GMB, or of a stream that stays on the chip',
  bus: 'a thread is queueing for the bus, or its data is crossing it',
  latency: 'a thread is waiting for system memory to answer',
  sequencer: 'a thread is waiting for the transfer sequencer',
  pipeline: 'too few threads have work to fill the pipeline',
  barrier: 'the core has no work left, and the launch is not over',
  launch: 'a kernel is being started',
} as const;

export type Cause = keyof typeof CAUSES;
export type CycleCauses = Record<Cause, number>;

export const CAUSE_NAMES = Object.keys(CAUSES) as Cause[];

export function noCycles(): CycleCauses {
  return Object.fromEntries(CAUSE_NAMES.map((cause) => [cause, 0])) as CycleCauses;
}

export function addCycles(sum: CycleCauses, more: CycleCauses): void {
  for (const cause of CAUSE_NAMES) sum[cause] += more[cause];
}

/** Counts that add up over launches. */
const NO_WORK = {
  launches: 0,
  workItems: 0,
  cycles: 0,
  instructions: 0,
  scalarInstructions: 0,
  vectorInstructions: 0,
  memoryInstructions: 0,
  branchInstructions: 0,
  /** Pairs of instructions that shared an issue slot. */
  dualPhasePairs: 0,
  gmbAccesses: 0,
  busTransactions: 0,
  busBytesRead: 0,
  busBytesWritten: 0,
  busBusyCycles: 0,
};

type Work = typeof NO_WORK;

export interface Figures extends Work {
  /** The most of one core's LMB that its threads used: the highest byte that any touched, for each thread. */
  peakLmbBytes: number;
  /** Core cycles, which add up to `cycles` times the number of cores. */
  readonly causes: CycleCauses;
}

/** All the launches of one kernel. */
export interface Stage extends Figures {
  readonly kernel: string;
}

export interface LaunchSpan {
  readonly kernel: string;
  readonly start: number;
  readonly end: number;
  readonly busBusyCycles: number;
  readonly causes: CycleCauses;
}

export interface ItemSpan {
  readonly kernel: string;
  readonly item: number;
  readonly core: number;
  readonly thread: number;
  readonly start: number;
  readonly end: number;
}

/** Times are in cycles. */
export interface Timeline {
  readonly launches: LaunchSpan[];
  readonly items: ItemSpan[];
}

export interface TimingReport extends Figures {
  /** How many frames the figures cover, where whoever drew them has said so. */
  readonly frames?: number;
  readonly machine: Machine;
  /** `cycles` at the machine's clock. */
  readonly seconds: number;
  readonly stages: Stage[];
  readonly causesPerCore: CycleCauses[];
  /** Only from a simulator that was asked for it. */
  readonly timeline?: Timeline;
}

export function noFigures(): Figures {
  return { ...NO_WORK, peakLmbBytes: 0, causes: noCycles() };
}

export function sumOfStages(stages: readonly Stage[]): Figures {
  const sum = noFigures();
  for (const stage of stages) {
    for (const count of Object.keys(NO_WORK) as (keyof Work)[]) sum[count] += stage[count];
    sum.peakLmbBytes = Math.max(sum.peakLmbBytes, stage.peakLmbBytes);
    addCycles(sum.causes, stage.causes);
  }
  return sum;
}
