// Compiled kernels, and how a host thread loads them.
import type { MemoryViews } from './memory.js';

/**
 * A set of compiled kernels. Kernel `k` is the export `k(args, lmb, item)`, which does one work item. If `kPrologue(args,
 * lmb)` is exported too, a thread runs it before its first item of each launch. `buildTables()` runs once, before all.
 */
export interface Program<Kernel extends string = string> {
  readonly module: WebAssembly.Module;
  readonly kernels: readonly Kernel[];
}

type Entry = (args: number, lmb: number, item: number) => void;
type Prologue = (args: number, lmb: number) => void;

/** A program instantiated on one host thread, with its entry points by kernel number. */
export class LoadedProgram {
  readonly entries: Entry[];
  readonly prologues: (Prologue | undefined)[];
  private readonly exports: WebAssembly.Exports;

  constructor(
    readonly program: Program,
    memory: MemoryViews,
    operations: WebAssembly.Imports = {},
  ) {
    const { exports } = new WebAssembly.Instance(program.module, { ...operations, env: { memory: memory.wasm } });
    this.exports = exports;
    this.entries = program.kernels.map((name) => exports[name] as Entry);
    this.prologues = program.kernels.map((name) => exports[`${name}Prologue`] as Prologue | undefined);
  }

  buildTables(): void {
    (this.exports.buildTables as (() => void) | undefined)?.();
  }
}
