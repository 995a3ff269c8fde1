/** The transfer sequencer of the fast build, under kernels that only note the order of their transfers. */
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { compileKernels } from '../../scripts/kernels/compile.js';
import { Device, SEQUENCER_BYTES } from '../../src/gpgpu-sim/device.js';
import { Runtime } from '../../src/gpgpu-sim/runtime.js';
import { scratchFolder } from '../scratch.js';

const ITEMS = 300;

/** After the sequencer come the log's length and its entries. Item n posts n % 3 transfers. */
const kernels = (sequencer: string) => `
  import { endMerge, endTurn, postTransfer } from '${sequencer}';

  export function log(args: usize, lmb: usize, item: u32): void {
    const length = args + ${SEQUENCER_BYTES};
    for (let n: u32 = 0; n < item % 3; n++) {
      postTransfer(args, item, lmb, 16, 4);
      store<u32>(length, load<u32>(length) + 1);
      store<u32>(length + 4 * load<u32>(length), item);
      endMerge();
    }
    endTurn(args, item);
  }

  export function trapLate(args: usize, lmb: usize, item: u32): void {
    if (item != 5) return log(args, lmb, item);
    // Long enough for later items to be waiting for their turns.
    atomic.wait<i32>(lmb, load<i32>(lmb), 200_000_000);
    atomic.store<u32>(args + 1, 0);
  }`;

test('transfers are merged in item order on any number of threads, and a trap frees those that wait', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'kernels.ts'), kernels(relative(folder, 'src/gpgpu-sim/device/sequencer')));
  const { binary } = await compileKernels(relative('.', join(folder, 'kernels.ts')));
  const runtime = new Runtime({
    module: new WebAssembly.Module(Uint8Array.from(binary)),
    kernels: ['log', 'trapLate'],
  });

  for (const hostThreads of [1, 2, 6]) {
    const gpu = new Device(runtime, { hostThreads });
    const logOf = (kernel: 'log' | 'trapLate') => {
      const args = gpu.system.allocateZeroed(SEQUENCER_BYTES + 4 + 8 * ITEMS);
      gpu.resetSequencer(args);
      gpu.launch(kernel, args, ITEMS);
      gpu.finish();
      const [length, ...entries] = new Uint32Array(gpu.memory.u32.buffer, args + SEQUENCER_BYTES, 1 + 2 * ITEMS);
      return entries.slice(0, length);
    };
    expect(() => logOf('trapLate')).toThrow(/Kernel trapLate trapped in work item 5 /);
    expect(logOf('log')).toEqual(Array.from({ length: ITEMS }, (_, item) => Array<number>(item % 3).fill(item)).flat());
  }
});
