/** How soon V8 optimises WebAssembly, in a process that draws one picture and ends. */
import { setFlagsFromString } from 'node:v8';

/**
 * Roughly the bytes of baseline code that a function runs before it is optimised: about 10 ms, which is what optimising
 * it costs. By default a small picture sets off more compiling than it has drawing, and the process waits for it to end.
 */
const TIERING_BUDGET = 100_000_000;

/** Call it once everything is loaded: a change of flags voids every code cache, Node's own included. */
export function optimiseLate(): void {
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
}
