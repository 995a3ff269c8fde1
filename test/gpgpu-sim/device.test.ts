import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { Device, Fence, LaunchFlags } from '../../src/gpgpu-sim/device.js';
import { DeviceFault } from '../../src/gpgpu-sim/errors.js';
import { lmbSliceOf, processMemory } from '../../src/gpgpu-sim/memory.js';
import { Runtime } from '../../src/gpgpu-sim/runtime.js';
import { tinyProgram } from './tiny-program.js';

const ITEMS = 50;
const WORD = '(i32.add (local.get $args) (i32.shl (local.get $item) (i32.const 2)))';
const KERNELS = {
  increment: `(i32.store ${WORD} (i32.add (i32.load ${WORD}) (i32.const 1)))`,
  triple: `(i32.store ${WORD} (i32.mul (i32.load ${WORD}) (i32.const 3)))`,
  trap: '(if (i32.eq (local.get $item) (i32.const 7)) (then (unreachable)))',
  // The caller holds its item until a worker has taken one, which the worker never ends.
  loseWorker: `(if (i32.eq (local.get $lmb) (i32.const ${lmbSliceOf(0)}))
    (then (drop (memory.atomic.wait32 (local.get $args) (i32.const 0) (i64.const 20000000000))))
    (else (i32.atomic.store (local.get $args) (i32.const 1))
      (drop (memory.atomic.notify (local.get $args) (i32.const 1)))
      (drop (memory.atomic.wait32 (local.get $args) (i32.const 1) (i64.const -1)))))`,
};
type Gpu = Device<keyof typeof KERNELS>;

function expectToWork(gpu: Gpu, rounds = 3) {
  const words = gpu.system.allocateZeroed(4 * ITEMS);
  let expected = 0;
  for (let round = 0; round < rounds; round++) {
    gpu.launch('increment', words, ITEMS, round % 2 ? LaunchFlags.Small : LaunchFlags.None);
    gpu.launch('triple', words, ITEMS);
    expected = Math.imul(expected + 1, 3);
  }
  gpu.finish();
  expect([...gpu.memory.i32.subarray(words / 4, words / 4 + ITEMS)]).toEqual(Array(ITEMS).fill(expected));
}

describe.each([1, 3])('on %i host threads', (hostThreads) => {
  const runtime = new Runtime(tinyProgram(KERNELS));

  test('launches run in order, each item once, though there are more than the queue holds', () => {
    const gpu = new Device(runtime, { hostThreads, cores: 5 });
    expectToWork(gpu, 400);
    expect(gpu.workItemsPerCore().reduce((sum, items) => sum + items)).toBe(800 * ITEMS);
  });

  test('a trap names its kernel and item, spares other devices, and leaves its own usable', () => {
    const [gpu, other] = [0, 1].map(() => new Device(runtime, { hostThreads }));
    gpu.launch('trap', 0, ITEMS);
    expectToWork(other);
    expect(() => gpu.finish()).toThrow(/^Kernel trap trapped in work item 7 on core \d+.*: unreachable/);
    expectToWork(gpu);
  });
});

test('a worker that falls silent is a fault, and fences from before it do not hold up the next frame', () => {
  const gpu = new Device(new Runtime(tinyProgram(KERNELS), 20), { hostThreads: 2 });
  expectToWork(gpu, 20);
  gpu.launch('loseWorker', gpu.system.allocateZeroed(4), 2);
  const lost = gpu.mark(new Fence());
  expect(() => gpu.finish()).toThrow(new DeviceFault('A host thread gave no sign of life for 2 s'));

  gpu.launch('increment', gpu.system.allocate(4 * ITEMS), ITEMS);
  expect(gpu.hasReached(lost)).toBe(true);
  gpu.waitFor(lost);
  expectToWork(gpu);
});

test('a worker that dies is a fault, and is replaced', () => {
  const memory = processMemory();
  const fatal = memory.system.take(4096)!;
  memory.i32[fatal / 4] = 0;
  const runtime = new Runtime(tinyProgram(KERNELS, `(if (i32.load (i32.const ${fatal})) (then (unreachable)))`));
  const gpu = new Device(runtime, { hostThreads: 2 });
  gpu.launch('increment', gpu.system.allocate(4 * ITEMS), ITEMS);
  memory.i32[fatal / 4] = 1;
  runtime.poolOf(3).awaitWorkers(3);
  memory.i32[fatal / 4] = 0;
  expect(() => gpu.finish()).toThrow(new DeviceFault('A host thread died before the batch was drawn'));
  expectToWork(gpu);
});

test('a program that never yields gets its workers, and exits without closing', () => {
  // With two cores on two host threads, only the worker counts items for core 1.
  const program = `
    import { createContext } from '${new URL('../../dist/index.js', import.meta.url).href}';
    const vg = createContext({ width: 1024, height: 1024, cores: 2, hostThreads: 2 });
    while (vg.statistics().workItemsPerCore[1] === 0) vg.clear(0, 0, 1024, 1024);
    console.log('shared');`;
  const options = { encoding: 'utf8', timeout: 50_000 } as const;
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toBe('shared\n');
});
