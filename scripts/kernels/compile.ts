// AssemblyScript in, optimised WebAssembly out.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type * as AS from 'assemblyscript';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { CONSTANTS_END, HOST_STATICS_END, METER_BLOCK, PAGE_BYTES, TABLES_END } from '../../src/gpgpu-sim/memory.js';
import { poolVectorConstants } from './constant-pool.js';
import { inlineByDefault } from './inlining.js';
import { instrument } from './metering/instrument.js';

export const KERNEL_ENTRY = 'src/kernels/device/index.ts';

/** The addresses of a module's own data. */
export interface Placing {
  /** `memory.data` goes from here up to `poolStart`, and pooled vector constants from there. */
  readonly staticStart: number;
  readonly poolStart: number;
  readonly poolEnd: number;
  /** Set for a module that has a plain memory to itself, in place of the process's shared one. */
  readonly ownsMemory?: boolean;
}

const KERNEL_PLACING = { staticStart: HOST_STATICS_END, poolStart: CONSTANTS_END / 2, poolEnd: METER_BLOCK };
const { Features } = binaryen;
const FEATURES =
  Features.SIMD128 |
  Features.Atomics |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.SignExt |
  Features.NontrappingFPToInt |
  Features.MutableGlobals;

const ASC_OPTIONS = [
  ['--runtime', 'stub'],
  ['--enable', 'simd,threads'],
  ['--use', 'abort='],
  // Addresses are 32 bits, so mixing them with other integers needs no warning.
  ['--disableWarning', '201'],
  // Vectors pass only between the kernels' own functions, never to the host.
  ['--disableWarning', '112'],
  ['--noAssert', '--importMemory', '--noExportMemory', '--debug'],
  // V8 drops the bounds check of a constant address below the declared minimum.
  ['--initialMemory', `${TABLES_END / PAGE_BYTES}`],
].flat();
const SHARED_MEMORY = ['--sharedMemory', '--maximumMemory', '65536'];

export interface Compiled {
  readonly binary: Uint8Array;
  readonly exports: string[];
  /** The compiler's view of the source, for reading struct layouts. */
  readonly program: AS.Program;
}

function parse(text: string): binaryen.Module {
  const module = binaryen.parseText(text);
  module.setFeatures(FEATURES);
  return module;
}

function optimise(binary: Uint8Array, ownsMemory = false): string {
  // A new memory is all zeros, so the binary need not carry its empty buffers.
  binaryen.setZeroFilledMemory(ownsMemory);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(0);
  // What the source keeps out of line stays so: V8 allocates registers better in a small function.
  binaryen.setOneCallerInlineMaxSize(0);
  // Otherwise a value that a specialisation does not use is still loaded.
  binaryen.setTrapsNeverHappen(true);
  const optimised = binaryen.readBinaryWithFeatures(binary, FEATURES);
  // Templates are specialised by literal arguments, so constants must reach the branches that test them.
  optimised.runPasses(['inlining', 'ssa-nomerge', 'precompute-propagate', 'remove-unused-brs', 'dce', 'vacuum']);
  optimised.optimize();
  optimised.runPasses(['local-cse', 'precompute-propagate']);
  return optimised.emitText();
}

function assemble(text: string): Uint8Array {
  const module = parse(text);
  if (!module.validate()) throw new Error('The kernels are not valid WebAssembly');
  return module.emitBinary();
}

/** Reads `device/metered/x.ts` in place of the machine's `device/x.ts`. */
function readMeteredTwin(name: string, folder: string): string | null {
  const file = resolve(folder, name).replace(/gpgpu-sim[/\\]device/, '$&/metered');
  return existsSync(file) ? readFileSync(file, 'utf8') : null;
}

async function translate(
  entryFile: string,
  { staticStart, poolStart, ownsMemory }: Placing,
  files?: asc.APIOptions,
): Promise<{ program: AS.Program; unoptimised: Uint8Array }> {
  const seen: { program?: AS.Program; unoptimised?: Uint8Array } = {};
  const transform = {
    afterParse: inlineByDefault,
    afterInitialize: (program: AS.Program) => void (seen.program = program),
    afterCompile(module: binaryen.Module): void {
      // Function names show in profiles and traps.
      binaryen.setDebugInfo(true);
      seen.unoptimised = module.emitBinary();
    },
  };
  const statics = ['--memoryBase', `${staticStart}`, '--lowMemoryLimit', `${poolStart}`];
  const sharing = ownsMemory ? [] : SHARED_MEMORY;
  const { error } = await asc.main([entryFile, ...ASC_OPTIONS, ...sharing, ...statics, '--noEmit'], {
    ...files,
    transforms: [transform as never],
    stderr: process.stderr,
  });
  if (error || !seen.program || !seen.unoptimised) throw new Error(`${entryFile} did not compile`, { cause: error });
  return { program: seen.program, unoptimised: seen.unoptimised };
}

export function compileKernels(entryFile: string): Promise<Compiled> {
  return compile(entryFile, KERNEL_PLACING);
}

export async function compile(entryFile: string, placing: Placing): Promise<Compiled> {
  const { program, unoptimised } = await translate(entryFile, placing);
  const optimised = optimise(unoptimised, placing.ownsMemory);
  const binary = assemble(poolVectorConstants(optimised, placing.poolStart, placing.poolEnd));
  const exports = WebAssembly.Module.exports(new WebAssembly.Module(Uint8Array.from(binary))).map(({ name }) => name);
  return { binary, exports, program };
}

/** The constant pool is for V8's sake. The simulated machine has registers enough to do without. */
export async function compileMeteredKernels(entryFile: string): Promise<Uint8Array> {
  const { unoptimised } = await translate(entryFile, KERNEL_PLACING, { readFile: readMeteredTwin });
  return assembleMetered(optimise(unoptimised));
}

/** Instruments a module's folded text as it stands. */
export function assembleMetered(text: string): Uint8Array {
  return assemble(instrument(text));
}
