// The state of the machine that outlives any one device, and the choice of when to start workers.
import { CorePool } from './core-pool.js';
import { HostThread, type Launch } from './host-thread.js';
import { processMemory } from './memory.js';
import { LoadedProgram, type Program } from './program.js';

/** Workers take about this long to start, so a process that has less to do is better off without them. */
const WORK_BEFORE_WORKERS_MS = 80;

/** What every device of the process shares: the memory, the loaded program and the core pool. */
export class Runtime<Kernel extends string = string> {
  readonly memory = processMemory();
  private readonly caller: HostThread;
  private pool: CorePool | undefined;
  private launches = 0;
  private sharableWorkMs = 0;

  /** A worker is given up for dead after `patienceNaps` tenths of a second in which no item ends. */
  constructor(
    readonly program: Program<Kernel>,
    private readonly patienceNaps?: number,
  ) {
    const loaded = new LoadedProgram(program, this.memory);
    loaded.buildTables();
    this.caller = new HostThread(0, this.memory, loaded);
  }

  nextLaunchId(): number {
    return (this.launches = (this.launches + 1) | 0);
  }

  runOnCaller(launch: Launch, items: number): void {
    // The loop stays in JavaScript: V8 moves to optimised WebAssembly only between calls.
    for (let item = 0; item < items; item++) this.caller.run(launch, item);
  }

  /** As `runOnCaller`, for work that workers could have shared. */
  runInsteadOfWorkers(launch: Launch, items: number): void {
    // `performance` takes a millisecond to load, and whole milliseconds add up rightly on average.
    const start = Date.now();
    this.runOnCaller(launch, items);
    this.sharableWorkMs += Date.now() - start;
  }

  get workersWorthwhile(): boolean {
    return this.pool !== undefined || this.sharableWorkMs > WORK_BEFORE_WORKERS_MS;
  }

  /** The pool, with at least that many threads started or starting. One that has lost a worker is replaced. */
  poolOf(hostThreads: number): CorePool {
    if (this.pool?.broken !== false) {
      this.pool?.retire();
      this.pool = new CorePool(this.caller, this.memory, this.program, this.patienceNaps);
    }
    this.pool.grow(hostThreads);
    return this.pool;
  }
}
