// Kernels so small that their cycles can be worked out by hand.
import { expect, test } from 'vitest';
import { assembleMetered } from '../../../scripts/kernels/compile.js';
import { Device, LaunchFlags } from '../../../src/gpgpu-sim/device.js';
import { DeviceFault } from '../../../src/gpgpu-sim/errors.js';
import { type Machine, MACHINES } from '../../../src/gpgpu-sim/machine.js';
import { Runtime } from '../../../src/gpgpu-sim/runtime.js';
import { noCycles } from '../../../src/gpgpu-sim/timing/report.js';
import { createSimulator } from '../../../src/gpgpu-sim/timing/timed-device.js';
import { tinyProgram } from '../tiny-program.js';

/** One thread that issues every cycle. A transaction takes 2 cycles and one for each 16 bytes; a read, 30 more. */
const PLAIN: Machine = {
  ...MACHINES.paper,
  cores: 1,
  threadsPerCore: 1,
  pipelineDepth: 1,
  launchCycles: 0,
  dualPhase: false,
};
const runtime = new Runtime(tinyProgram({ tiny: '' }));

function open(body: string, changes: Partial<Machine> = {}, prologue = '') {
  const binary = assembleMetered(`(module
    (import "env" "memory" (memory 1 65536 shared))
    (import "streams" "loadRows" (func $load (param i32 i32 i32 i32 i32)))
    (import "streams" "storeRows" (func $store (param i32 i32 i32 i32 i32)))
    (import "streams" "startLoad" (func $prefetch (param i32 i32 i32)))
    (import "streams" "awaitLoads" (func $wait))
    (import "sequencer" "post" (func $post (param i32 i32 i32)))
    (import "sequencer" "merged" (func $merged))
    (import "sequencer" "waitForHalf" (func $awaitHalf (param i32)))
    (import "sequencer" "passTurn" (func $endTurn))
    (func (export "tinyPrologue") (param $args i32) (param $lmb i32) (local $n i32) ${prologue})
    (func (export "tiny") (param $args i32) (param $lmb i32) (param $item i32) (local $n i32) ${body}))`);
  const simulator = createSimulator(new WebAssembly.Module(Uint8Array.from(binary)), { timeline: true });
  const device = new Device(runtime, { machine: { ...PLAIN, ...changes }, simulator });
  return { device, args: device.system.allocateZeroed(4096) };
}

function time(body: string, changes: Partial<Machine> = {}, items = 1, prologue = '') {
  const { device, args } = open(body, changes, prologue);
  device.launch('tiny', args, items);
  device.close();
  return device.timing()!;
}

function expectCycles(timing, cycles: number, causes) {
  expect({ cycles: timing.cycles, causes: timing.causes }).toEqual({ cycles, causes: { ...noCycles(), ...causes } });
}

const [LMB, ARGS, ITEM] = ['$lmb', '$args', '$item'].map((name) => `(local.get ${name})`);
const int = (value: number) => `(i32.const ${value})`;
/** That many instructions: a subtraction and a branch, over and over. */
const spin = (instructions: number) =>
  `(local.set $n ${int(instructions / 2)}) (loop $l (br_if $l (local.tee $n (i32.sub (local.get $n) ${int(1)}))))`;
const load = (bytes: number, rows = 1) => `(call $load ${LMB} ${ARGS} ${int(256)} ${int(bytes)} ${int(rows)})`;
const store = (bytes: number) => `(call $store ${ARGS} ${LMB} ${int(0)} ${int(bytes)} ${int(1)})`;
const prefetch = (bytes: number) => `(call $prefetch ${LMB} ${ARGS} ${int(bytes)})`;

test('compute-bound: an instruction a cycle, if there are threads enough to fill the pipeline', () => {
  expectCycles(time(spin(200)), 200, { issue: 200 });
  expectCycles(time(spin(200), { pipelineDepth: 4 }), 800, { issue: 200, pipeline: 600 });
  const full = { pipelineDepth: 4, threadsPerCore: 12, cores: 2, launchCycles: 100 };
  expectCycles(time(spin(200), full, 24), 100 + 2400, { issue: 4800, launch: 200 });
  // The 25th item runs alone, while the other core waits.
  expectCycles(time(spin(200), full, 25), 100 + 2400 + 800, { issue: 5000, pipeline: 600, barrier: 800, launch: 200 });
  // Eight items are dealt four to a core.
  expectCycles(time(spin(200), full, 8), 100 + 800, { issue: 1600, launch: 200 });
});

test('latency-bound: each load is an instruction, six cycles on the bus and thirty of latency', () => {
  const timing = time(load(64).repeat(10));
  expectCycles(timing, 370, { issue: 10, bus: 60, latency: 300 });
  expect(timing).toMatchObject({ busBytesRead: 640, busBytesWritten: 0, busTransactions: 10, peakLmbBytes: 64 });
  expectCycles(time(load(17, 3)), 1 + 3 * 4 + 30, { issue: 1, bus: 12, latency: 30 });
});

test('bus-bound: more cores do not help', () => {
  expectCycles(time(store(1600), { threadsPerCore: 12 }, 12), 12 + 12 * 102, { issue: 12, bus: 12 * 102 });
  const timing = time(store(1600), { cores: 12 }, 12);
  expect(timing).toMatchObject({ cycles: 1 + 12 * 102, busBusyCycles: 12 * 102, busBytesWritten: 12 * 1600 });
});

test('a prefetch hides as much of the latency as there is work before the wait', () => {
  expectCycles(time(load(64) + spin(200)), 237, { issue: 201, bus: 6, latency: 30 });
  expectCycles(time(`${prefetch(64)} ${spin(200)} (call $wait)`), 202, { issue: 202 });
  expectCycles(time(`${prefetch(64)} ${spin(10)} (call $wait)`), 37, { issue: 12, latency: 25 });
});

test("one thread's work hides another's latency", () => {
  const body = `(if ${ITEM} (then ${spin(200)}) (else ${load(64)} ${spin(100)}))`;
  expectCycles(time(body, {}, 2), 303 + 36, { issue: 303, bus: 6, latency: 30 });
  expectCycles(time(body, { threadsPerCore: 2 }, 2), 303, { issue: 303 });
});

test('a plain access costs a slot in the LMB, two in the GMB, and a transaction in system memory', () => {
  expectCycles(time(`(drop (i32.load ${LMB}))`), 1, { issue: 1 });
  expectCycles(time(`(drop (v128.load ${int(1024)}))`), 2, { issue: 1, gmb: 1 });
  expectCycles(time(`(drop (i32.load ${ARGS}))`), 34, { issue: 1, bus: 3, latency: 30 });
  expectCycles(time(`(i32.store8 ${ARGS} ${int(1)})`), 4, { issue: 1, bus: 3 });
  expectCycles(time(`(drop (i32.atomic.rmw.add ${ARGS} ${int(1)}))`), 34, { issue: 1, bus: 3, latency: 30 });
  expectCycles(time(`(memory.fill ${LMB} ${int(0)} ${int(160)})`), 11, { issue: 11 });
  expectCycles(time(`(drop (i32.div_u ${LMB} ${ARGS}))`), 8, { issue: 1, divide: 7 });
});

test('neighbours pair if they use different units and are independent', () => {
  const add = (operand: string) => `(drop (i32.add ${operand} ${int(1)}))`;
  const cyclesOf = (body: string) => time(body, { dualPhase: true }).cycles;
  const loaded = `(local.set $n (i32.load ${LMB}))`;
  expect(cyclesOf(loaded + add(ITEM))).toBe(1);
  expect(cyclesOf(loaded + add('(local.get $n)'))).toBe(2);
  expect(cyclesOf(add(ITEM) + add(ARGS))).toBe(2);
  expect(cyclesOf(loaded + add(ITEM) + loaded)).toBe(2);
  expect(time(loaded + add(ITEM))).toMatchObject({ cycles: 2, scalarInstructions: 1, memoryInstructions: 1 });
});

test('each thread runs the prologue once', () => {
  expect(time(spin(10), { threadsPerCore: 3 }, 7, spin(100)).instructions).toBe(3 * 100 + 7 * 10);
});

test('overlapping launches have no barrier between them', () => {
  const cyclesWith = (flags: LaunchFlags) => {
    const { device, args } = open(spin(200), { cores: 2 });
    for (let launch = 0; launch < 2; launch++) device.launch('tiny', args, 1, flags);
    device.close();
    return device.timing()!.cycles;
  };
  expect([cyclesWith(LaunchFlags.None), cyclesWith(LaunchFlags.Overlapping)]).toEqual([400, 200]);
});

test('the sequencer grants transfers in item order, and merging is not the thread’s work', () => {
  const body = `(if (i32.eqz ${ITEM}) (then ${spin(200)}))
    (call $post ${LMB} ${int(160)} ${int(80)}) ${spin(1000)} (i32.store ${ARGS} ${int(1)}) (call $merged)
    (call $awaitHalf ${LMB}) (call $endTurn)`;
  // A transfer takes 2 + 12 + 10 cycles. Item 0 posts at 203 and ends its turn at 228. Item 1 has waited since 4.
  const timing = time(body, { cores: 2 }, 2);
  expectCycles(timing, 253, { issue: 210, sequencer: 227 - 204 + (252 - 4), barrier: 253 - 228 });
  expect(timing.timeline!.items.map(({ end }) => end)).toEqual([228, 253]);
});

test('prefetched data is there only after the wait', () => {
  const copy = (offset: number) => `(i32.store offset=${offset} ${ARGS} (i32.load ${LMB}))`;
  const { device, args } = open(`(i32.store ${LMB} ${int(1)}) ${prefetch(4)} ${copy(4)} (call $wait) ${copy(8)}`);
  device.memory.u32[args / 4] = 7;
  device.launch('tiny', args, 1);
  expect([...device.memory.u32.subarray(args / 4, args / 4 + 3)]).toEqual([7, 1, 7]);
  device.close();
});

test.each([
  ['a load past the end', `(drop (v128.load offset=2705 ${LMB}))`, '2705 to 2720'],
  ['a store before the start', `(i32.store (i32.sub ${LMB} ${int(2)}) ${int(0)})`, '-2 to 1'],
  ['a stream', load(2721), '0 to 2720'],
])('an LMB overrun by %s names the kernel, core and thread', (_, overrun, bytes) => {
  const lastVector = `(drop (v128.load offset=2704 ${LMB}))`;
  const { device, args } = open(`${lastVector} (if (i32.eq ${ITEM} ${int(9)}) (then ${overrun}))`, MACHINES.paper);
  device.launch('tiny', args, 20);
  expect(() => device.finish()).toThrow(
    new DeviceFault(
      `Kernel tiny trapped in work item 9 on core 2, thread 1: bytes ${bytes} are outside the thread's 2720 bytes of the LMB`,
    ),
  );
  device.launch('tiny', args, 9);
  expect(() => device.close()).not.toThrow();
});

test('an instruction that the machine lacks fails the build', () => {
  expect(() => open('(drop (memory.size))')).toThrow("no instruction 'memory.size'");
});
