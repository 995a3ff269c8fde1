// Runs metered kernels: carries out their streams, keeps them inside their LMB, and writes down what each work item did.
import { type Machine, threadLmbBytes, VECTOR_BYTES } from '../machine.js';
import { GMB_END, LMB_END, METER_BLOCK, type MemoryViews } from '../memory.js';
import { LoadedProgram, type Program } from '../program.js';
import { Access, Meter } from './meter-block.js';
import { type Figures, noFigures } from './report.js';
import { Operation, Trace } from './trace.js';

export class Tracer {
  private readonly loaded: LoadedProgram;
  private readonly meter: Uint32Array;
  private readonly lmbBytes: number;
  private trace = new Trace();
  private figures = noFigures();
  /** Slots that are no instruction's, for the next step. */
  private extraSlots = 0;
  /** Whether the running code stands for the frame buffer's own hardware, and so is not counted. */
  private merging = false;
  /** The target, source and size of each prefetch in flight. */
  private readonly prefetches: [number, number, number][] = [];

  constructor(
    program: Program,
    private readonly memory: MemoryViews,
    private readonly machine: Machine,
  ) {
    this.meter = memory.u32.subarray(METER_BLOCK / 4, METER_BLOCK / 4 + Meter.Words);
    this.lmbBytes = threadLmbBytes(machine);
    // WebAssembly hands addresses over as signed numbers.
    const operations: Record<string, Record<string, (...operands: number[]) => void>> = {
      meter: { access: (address, bytes, access: Access) => this.access(address >>> 0, bytes, access) },
      streams: {
        loadRows: (buffer, source, stride, rowBytes, rows) =>
          this.stream(Operation.Load, buffer >>> 0, source, stride, rowBytes >>> 0, rows),
        storeRows: (target, buffer, stride, rowBytes, rows) =>
          this.stream(Operation.Store, buffer >>> 0, target, stride, rowBytes >>> 0, rows),
        startLoad: (buffer, source, bytes) => this.stream(Operation.Prefetch, buffer >>> 0, source, 0, bytes >>> 0, 1),
        awaitLoads: () => this.awaitLoads(),
      },
      sequencer: {
        post: (half, bytes, pixels) => this.startMerge(half, bytes, pixels),
        merged: () => this.endMerge(),
        waitForHalf: (half) => this.step(Operation.AwaitHalf, 0, half),
        passTurn: () => this.step(Operation.EndTurn),
      },
    };
    this.loaded = new LoadedProgram(program, memory, operations);
  }

  /** What runs from now on is counted in these figures. */
  countIn(figures: Figures): void {
    this.figures = figures;
    this.meter.fill(0);
    this.meter[Meter.LmbUsed] = figures.peakLmbBytes / this.machine.threadsPerCore;
  }

  /** Runs one work item into `trace`, after the kernel's prologue if the thread has not run that yet. */
  run(trace: Trace, kernel: number, args: number, lmb: number, item: number, withPrologue: boolean): void {
    this.trace = trace;
    trace.clear();
    this.prefetches.length = 0;
    this.merging = false;
    this.meter[Meter.Lmb] = lmb;
    if (withPrologue) this.loaded.prologues[kernel]?.(args | 0, lmb);
    this.loaded.entries[kernel](args | 0, lmb, item);
    this.step(Operation.End);
    this.figures.workItems++;
  }

  /** Ends a step of the trace with the instructions that the meter has counted. */
  private step(operation: Operation, busCycles = 0, half = 0, mergeCycles = 0): void {
    const { meter, figures, machine, trace } = this;
    const instructions = meter[Meter.Scalar] + meter[Meter.Vector] + meter[Meter.Memory] + meter[Meter.Branch];
    const pairs = machine.dualPhase ? meter[Meter.Pairs] : 0;
    const divideSlots = meter[Meter.Divides] * (machine.divideSlots - 1);
    const gmbSlots = meter[Meter.GmbAccesses] * (machine.gmbSlots - 1) + this.extraSlots;
    trace.add(instructions - pairs + divideSlots + gmbSlots, operation, busCycles, half, mergeCycles);
    trace.divideSlots += divideSlots;
    trace.gmbSlots += gmbSlots;
    figures.instructions += instructions;
    figures.scalarInstructions += meter[Meter.Scalar];
    figures.vectorInstructions += meter[Meter.Vector];
    figures.memoryInstructions += meter[Meter.Memory];
    figures.branchInstructions += meter[Meter.Branch];
    figures.dualPhasePairs += pairs;
    figures.gmbAccesses += meter[Meter.GmbAccesses];
    this.clearCounts();
  }

  private clearCounts(): void {
    for (let word = 0; word < (Meter.Lmb as number); word++) this.meter[word] = 0;
    this.extraSlots = 0;
  }

  /** Each row is a transaction of its own. Returns how long they hold the bus. */
  private useBus(operation: Operation, rowBytes: number, rows: number): number {
    const { figures, machine } = this;
    const cycles = rows * (machine.busSetupCycles + Math.ceil(rowBytes / machine.busBytes));
    figures.busTransactions += rows;
    figures.busBusyCycles += cycles;
    if (operation === Operation.Load || operation === Operation.Prefetch) figures.busBytesRead += rows * rowBytes;
    else figures.busBytesWritten += rows * rowBytes;
    return cycles;
  }

  private useLmb(address: number, bytes: number): void {
    const { meter, lmbBytes } = this;
    const start = address - meter[Meter.Lmb];
    const end = start + bytes;
    if (start < 0 || end > lmbBytes) {
      throw new RangeError(`bytes ${start} to ${end - 1} are outside the thread's ${lmbBytes} bytes of the LMB`);
    }
    if (end <= meter[Meter.LmbUsed]) return;
    meter[Meter.LmbUsed] = end;
    this.figures.peakLmbBytes = end * this.machine.threadsPerCore;
  }

  private access(address: number, bytes: number, access: Access): void {
    if (address < LMB_END) {
      this.useLmb(address, bytes);
      return;
    }
    if (this.merging) return;
    const operation = access === Access.Store ? Operation.Store : Operation.Load;
    this.step(operation, this.useBus(operation, bytes, 1));
    if (access === Access.Update) this.figures.busBytesWritten += bytes;
  }

  /** Moves rows between the LMB `buffer`, where they are packed, and `far`, where they lie `stride` apart. */
  private stream(
    operation: Operation,
    buffer: number,
    far: number,
    stride: number,
    rowBytes: number,
    rows: number,
  ): void {
    if (rows * rowBytes === 0) return;
    this.useLmb(buffer, rows * rowBytes);
    for (let row = 0; row < rows; row++) {
      const near = buffer + row * rowBytes;
      const farRow = (far + row * stride) >>> 0;
      if (farRow >= GMB_END && farRow < LMB_END) this.useLmb(farRow, rowBytes);
      if (operation === Operation.Prefetch) this.prefetches.push([near, farRow, rowBytes]);
      else if (operation === Operation.Load) this.copy(near, farRow, rowBytes);
      else this.copy(farRow, near, rowBytes);
    }
    // On the chip, a stream needs no bus, and holds the core for a slot a vector.
    if (far >>> 0 >= LMB_END) this.step(operation, this.useBus(operation, rowBytes, rows));
    else this.extraSlots += rows * Math.ceil(rowBytes / VECTOR_BYTES);
  }

  /** Prefetched data arrives only now, so a kernel that reads it too soon draws the wrong picture. */
  private awaitLoads(): void {
    for (const [target, source, bytes] of this.prefetches) this.copy(target, source, bytes);
    this.prefetches.length = 0;
    this.step(Operation.Wait);
  }

  private startMerge(half: number, bytes: number, pixels: number): void {
    this.useLmb(half, bytes);
    const busCycles = this.useBus(Operation.Transfer, bytes, 1);
    this.step(Operation.Transfer, busCycles, half, Math.ceil(pixels / this.machine.mergePixels));
    this.merging = true;
  }

  private endMerge(): void {
    this.merging = false;
    this.clearCounts();
  }

  private copy(target: number, source: number, bytes: number): void {
    this.memory.u8.copyWithin(target, source, source + bytes);
  }
}
