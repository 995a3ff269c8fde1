import { expect, test } from 'vitest';
import { CorePool } from '../../src/gpgpu-sim/core-pool.js';
import { HostThread, Launch } from '../../src/gpgpu-sim/host-thread.js';
import { lmbSliceOf, processMemory } from '../../src/gpgpu-sim/memory.js';
import { LoadedProgram } from '../../src/gpgpu-sim/program.js';
import { STATUS_BYTES } from '../../src/gpgpu-sim/status-block.js';
import { tinyProgram } from './tiny-program.js';

test("a launch that the caller left half done goes on rightly after a timed device has used the caller's LMB", () => {
  const memory = processMemory();
  const program = tinyProgram({
    copy: '(i32.store8 (i32.add (local.get $args) (local.get $item)) (i32.load (local.get $lmb)))',
    copyPrologue: '(i32.store (local.get $lmb) (i32.const 7))',
  });
  const pool = new CorePool(new HostThread(0, memory, new LoadedProgram(program, memory)), memory, program);
  const launch = Object.assign(new Launch(), {
    args: memory.system.take(64),
    status: memory.system.take(STATUS_BYTES),
  });
  const end = pool.submit(launch, 4, false);
  pool.wait(end - 2);
  memory.u8[lmbSliceOf(0)] = 99;
  pool.wait(end);
  expect([...memory.u8.subarray(launch.args, launch.args + 4)]).toEqual([7, 7, 7, 7]);
});
