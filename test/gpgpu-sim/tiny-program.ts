/** Programs from WebAssembly text, for tests of the machine that need no graphics. */
import binaryen from 'assemblyscript/binaryen';
import type { Program } from '../../src/gpgpu-sim/program.js';

/** Each kernel is a function body that may use `$args`, `$lmb` and `$item`. `start` runs on every host thread. */
export function tinyProgram<Kernel extends string>(bodies: Record<Kernel, string>, start = ''): Program<Kernel> {
  const kernels = Object.keys(bodies) as Kernel[];
  const parameters = '(param $args i32) (param $lmb i32) (param $item i32)';
  const module = binaryen.parseText(`(module
    (import "env" "memory" (memory 1 65536 shared))
    ${kernels.map((name) => `(func (export "${name}") ${parameters} ${bodies[name]})`).join('\n')}
    (func $start ${start})
    (start $start))`);
  module.setFeatures(binaryen.Features.Atomics);
  return { module: new WebAssembly.Module(Uint8Array.from(module.emitBinary())), kernels };
}
