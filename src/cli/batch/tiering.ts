/**
 * How eagerly V8 optimises, in a process that draws its pictures and ends. By default it sets off more compiling than
 * there is drawing, which crowds the cores, and the process waits for it at the end. Call it once everything is
 * loaded: a change of flags voids every code cache, Node's own included.
 */
import { setFlagsFromString } from 'node:v8';

/** Roughly the bytes of baseline code that a function runs first: about 10 ms, which is what optimising it costs. */
const LATE_WASM = '--wasm-tiering-budget=100000000';
/** Cheaper to compile, and no slower. Not `--max-inlined-bytecode-size`: V8 aborts if that changes under a compiler. */
const LITTLE_INLINING = '--max-inlined-bytecode-size-cumulative=100';
/** Compiling being cheaper, it pays sooner. */
const EARLY_SCRIPT = '--ticks-before-optimization=1';

/** Later versions optimise JavaScript in cheaper steps, under other flags. */
const IS_NODE_20 = process.version.startsWith('v20.');

export function tuneCompilers(pictures: number, hostThreads = 1): void {
  // Workers that were asked for start at once, and would start slowly without the caches.
  if (hostThreads > 1) return;
  if (pictures === 1) setFlagsFromString(LATE_WASM);
  if (IS_NODE_20) setFlagsFromString(`${LITTLE_INLINING} ${EARLY_SCRIPT}`);
}
