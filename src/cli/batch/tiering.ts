/** How soon V8 optimises WebAssembly, in a process that draws one picture and ends. */
import { setFlagsFromString } from 'node:v8';
import type { Size } from '../../scene/bounds.js';

/**
 * Roughly the bytes of baseline code that a function runs before it is optimised: about 10 ms, which is what optimising
 * it costs. By default a small picture sets off more compiling than it has drawing, and the process waits for it to end.
 */
const TIERING_BUDGET = 100_000_000;
/** A larger picture repays the compiling, and may start workers, which need Node's code cache. */
const MOST_PIXELS = 1 << 20;

/** Call it once everything is loaded: a change of flags voids every code cache, Node's own included. */
export function tuneForOnePicture({ width, height }: Size): void {
  if (width * height <= MOST_PIXELS) setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
}
