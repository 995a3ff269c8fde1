/**
 * How eagerly V8 optimises, in a process that draws its pictures and ends. By default it sets off more compiling than
 * there is drawing, which crowds the cores, and the process waits for it at the end. Call these once everything is
 * loaded: a change of flags voids every code cache, Node's own included.
 */
import { setFlagsFromString } from 'node:v8';

/** Roughly the bytes of baseline code that a function runs first: about 10 ms, which is what optimising it costs. */
const LATE_WASM = '--wasm-tiering-budget=100000000';
const LATE_SCRIPT = '--interrupt-budget=300000';
/** Cheaper to compile, and no slower. Not `--max-inlined-bytecode-size`: V8 aborts if that changes under a compiler. */
const LITTLE_INLINING = '--max-inlined-bytecode-size-cumulative=100';

/** Later versions optimise JavaScript in cheaper steps, under other flags. */
const IS_NODE_20 = process.version.startsWith('v20.');

export function tuneForOnePicture(): void {
  setFlagsFromString(IS_NODE_20 ? `${LATE_WASM} ${LATE_SCRIPT} ${LITTLE_INLINING}` : LATE_WASM);
}

export function tuneForBatch(): void {
  if (IS_NODE_20) setFlagsFromString(LITTLE_INLINING);
}
