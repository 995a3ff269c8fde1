import { expect, test } from 'vitest';
import { OutOfDeviceMemory } from '../../src/gpgpu-sim/errors.js';
import { Heap } from '../../src/gpgpu-sim/heap.js';
import { LocalLayout } from '../../src/gpgpu-sim/local-layout.js';
import { MACHINES } from '../../src/gpgpu-sim/machine.js';
import { processMemory } from '../../src/gpgpu-sim/memory.js';
import { RangeAllocator } from '../../src/gpgpu-sim/range-allocator.js';
import { createContext } from '../../src/index.js';
import { Random, randomScene, SIZE } from '../support/scenes.js';

const memory = processMemory();

test('ranges merge with their neighbours, in whatever order they come back', () => {
  for (const order of ['012', '021', '102', '120', '201', '210']) {
    const ranges = new RangeAllocator(100, 400);
    expect([ranges.take(100), ranges.take(100), ranges.take(100), ranges.take(1)]).toEqual([100, 200, 300, undefined]);
    for (const digit of order) ranges.giveBack(100 + 100 * Number(digit), 100);
    expect(ranges.take(300)).toBe(100);
  }
});

test("a heap's blocks are aligned and never overlap, and releasing it gives all back", () => {
  const { freeBytes } = memory.system;
  const heap = new Heap('The heap', memory, memory.system);
  const random = new Random(1);
  const live = new Map<number, number>();
  for (let step = 0; step < 3000; step++) {
    const bytes = Math.floor(2 ** random.between(0, 17));
    live.set(heap.allocate(bytes), bytes);
    if (step % 3 === 0) continue;
    const [address, size] = random.pick([...live]);
    heap.free(address, size);
    live.delete(address);
  }
  const blocks = [...live].sort(([a], [b]) => a - b);
  expect(blocks).toHaveLength(1000);
  expect(blocks.filter(([at, bytes], i) => at % 64 !== 0 || at + bytes > (blocks[i + 1]?.[0] ?? Infinity))).toEqual([]);
  expect(heap.usedBytes).toBe(blocks.reduce((sum, [, bytes]) => sum + bytes, 0));
  heap.release();
  expect(memory.system.freeBytes).toBe(freeBytes);
});

test('large blocks go back to the memory as they are freed, in any order', () => {
  const ranges = new RangeAllocator(4096, 1 << 24);
  const { freeBytes } = ranges;
  const heap = new Heap('The heap', memory, ranges);
  const random = new Random(2);
  const bytes = 5 * 4096;
  const live = new Set<number>();
  for (let step = 0; step < 500; step++) {
    if (live.size > 0 && random.between(0, 1) < 0.4) {
      const address = random.pick([...live]);
      heap.free(address, bytes);
      live.delete(address);
    } else live.add(heap.allocate(bytes));
    expect(ranges.freeBytes).toBe(freeBytes - live.size * bytes);
  }
});

test('a heap zeroes used memory on request, and refuses to pass its capacity', () => {
  const heap = new Heap('The heap', memory, memory.system, 1000);
  const used = heap.allocate(800);
  memory.u8.fill(7, used, used + 800);
  expect(() => heap.allocate(201)).toThrow(new OutOfDeviceMemory('The heap has no room for 201 more bytes'));
  heap.free(used, 800);
  expect(heap.allocateZeroed(800)).toBe(used);
  expect(Math.max(...memory.u8.subarray(used, used + 800))).toBe(0);
  heap.release();
});

test("the paper's 170 vectors a thread can be laid out, and not a byte more", () => {
  const layout = new LocalLayout(MACHINES.paper, 'shade');
  expect([layout.allocate('masks', 160 * 16 - 3), layout.allocate('colours', 10 * 16)]).toEqual([0, 2560]);
  expect(() => layout.allocate('a flag', 1)).toThrow(/shade needs 1 bytes for a flag, and 0 are left/);
});

test('closing a context gives back all its memory', () => {
  const free = () => [memory.system.freeBytes, memory.global.freeBytes];
  const before = free();
  const vg = createContext({ ...SIZE, hostThreads: 1 });
  randomScene(1)(vg);
  vg.flush();
  expect(free()).not.toEqual(before);
  vg.close();
  expect(free()).toEqual(before);
});
