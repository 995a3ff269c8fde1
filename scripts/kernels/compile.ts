// AssemblyScript in, optimised WebAssembly out.
import type * as AS from 'assemblyscript';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { CONSTANTS_END, PAGE_BYTES, TABLES_END } from '../../src/gpgpu-sim/memory.js';
import { poolVectorConstants } from './constant-pool.js';
import { inlineByDefault } from './inlining.js';

/** `memory.data` goes below this address, and pooled vector constants above it. */
const POOL_START = CONSTANTS_END / 2;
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
  ['--noAssert', '--importMemory', '--sharedMemory', '--noExportMemory', '--debug'],
  // V8 drops the bounds check of a constant address below the declared minimum.
  ['--initialMemory', `${TABLES_END / PAGE_BYTES}`],
  ['--maximumMemory', '65536'],
].flat();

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

function optimise(text: string): binaryen.Module {
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(0);
  // Function names show in profiles and traps.
  binaryen.setDebugInfo(true);
  // What the source keeps out of line stays so: V8 allocates registers better in a small function.
  binaryen.setOneCallerInlineMaxSize(0);
  // Otherwise a value that a specialisation does not use is still loaded.
  binaryen.setTrapsNeverHappen(true);
  const optimised = parse(text);
  // Templates are specialised by literal arguments, so constants must reach the branches that test them.
  optimised.runPasses(['inlining', 'ssa-nomerge', 'precompute-propagate', 'remove-unused-brs', 'dce', 'vacuum']);
  optimised.optimize();
  optimised.runPasses(['local-cse', 'precompute-propagate']);
  const module = parse(poolVectorConstants(optimised.emitText(), POOL_START, CONSTANTS_END));
  if (!module.validate()) throw new Error('The optimised kernels are not valid WebAssembly');
  return module;
}

export async function compileKernels(entryFile: string): Promise<Compiled> {
  const seen: { program?: AS.Program; text?: string } = {};
  const transform = {
    afterParse: inlineByDefault,
    afterInitialize: (program: AS.Program) => void (seen.program = program),
    afterCompile: (module: binaryen.Module) => void (seen.text = module.emitText()),
  };
  const { error } = await asc.main([entryFile, ...ASC_OPTIONS, '--noEmit'], {
    transforms: [transform as never],
    stderr: process.stderr,
  });
  if (error || !seen.program || !seen.text) throw new Error(`${entryFile} did not compile`, { cause: error });

  const binary = optimise(seen.text).emitBinary();
  const exports = WebAssembly.Module.exports(new WebAssembly.Module(Uint8Array.from(binary))).map(({ name }) => name);
  return { binary, exports, program: seen.program };
}
