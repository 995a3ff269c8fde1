import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import * as workers from '../../src/gpgpu-sim/workers.js';
import { Backlog } from '../../src/svg/backlog/backlog.js';
import { Helpers } from '../../src/svg/backlog/helpers.js';
import { suitsHelper, withOwnBytes } from '../../src/svg/backlog/sending.js';
import { SvgError } from '../../src/svg/errors.js';
import { preparePicture } from '../../src/svg/picture.js';
import { scratchFolder } from '../scratch.js';
import { fontFile } from '../support/fonts.js';

afterEach(() => vi.restoreAllMocks());

const TIGER = readFileSync(join(import.meta.dirname, '../../assets/tiger/tiger.svg'));

const svg = (body, side = 16) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">${body}</svg>`;
const dot = (index, side?) => svg(`<circle cx="8" cy="8" r="${1 + index / 10}" fill="teal"/>`, side);
const dots = (count, options = {}, side?) =>
  Array.from({ length: count }, (_, i) => ({ input: dot(i, side), options }));
const drawAlone = async (order) => (await preparePicture(order)).draw();
const comparable = ({ data, ...rest }) => ({ ...rest, data: Buffer.from(data).toString('base64') });

/** Checks each picture or error against that of the order alone, and returns the orders that this thread drew. */
async function drawTogether(orders, helpers = new Helpers(2, 0)) {
  const draw = vi.fn(drawAlone);
  const backlog = new Backlog(draw, helpers);
  const outcomes = await Promise.allSettled(orders.map((order) => backlog.add(order).then(comparable)));
  expect(outcomes).toStrictEqual(await Promise.allSettled(orders.map((order) => drawAlone(order).then(comparable))));
  return { outcomes, drawnHere: draw.mock.calls.map(([order]) => order) };
}

test('each picture is used before the next starts, and one that waits or fails holds up none', async () => {
  const log: string[] = [];
  const backlog = new Backlog(({ input }) => input(), new Helpers(0));
  const add = (input) => backlog.add({ input, options: {} });
  let release;
  const waiting = add(() => new Promise((resolve) => (release = resolve)));
  const failing = expect(add(() => Promise.reject(new Error('bad')))).rejects.toThrow('bad');
  const use = async (name) => log.push(`use ${await add(async () => (log.push(`start ${name}`), name))}`);
  await Promise.all([failing, use('a'), use('b')]);
  expect(log).toEqual(['start a', 'use a', 'start b', 'use b']);
  release(1);
  expect(await waiting).toBe(1);
});

test('a loop of pictures lets in the reply that another loop waits for', async () => {
  const picture = { width: 1, height: 1 };
  const helpers = new Helpers(2, 0);
  const sent = vi.spyOn(helpers, 'draw').mockImplementation((orders) => setImmediate(orders.map(() => picture)));
  const backlog = new Backlog(async () => picture, helpers);
  let left = 300;
  const loop = async () => {
    let drawn = 0;
    for (; left-- > 0; drawn++) await backlog.add({ input: '', options: {} });
    return drawn;
  };
  expect(Math.min(...(await Promise.all([loop(), loop(), loop()])))).toBeGreaterThan(50);
  expect(sent).toHaveBeenCalled();
});

test('helpers draw the same pictures, with the same warnings, from every form of file', async () => {
  const rootDir = scratchFolder();
  writeFileSync(join(rootDir, 'dot.svg'), dot(30));
  const padded = Buffer.concat([Buffer.from('junk'), TIGER, Buffer.from('junk')]);
  const varied = [
    { input: svg('<text y="12">fi</text>'), options: { fonts: [fontFile('Sans')], systemFonts: false } },
    { input: padded.subarray(4, -4), options: { width: 64, background: 'gold' } },
    { input: new TextEncoder().encode(dot(3)).buffer, options: { scale: 2, background: [1, 0, 0, 0.5] } },
    { input: svg('<image href="dot.svg" width="9" height="9"/>'), options: { rootDir } },
    { input: svg('<image href="missing.png" width="9" height="9"/>'), options: { lenient: true, fileName: 'a.svg' } },
  ];
  const { outcomes, drawnHere } = await drawTogether([...dots(2), ...varied, ...dots(40)]);
  expect(outcomes.filter(({ status }) => status === 'rejected')).toEqual([]);
  expect(outcomes[6].value.warnings).toHaveLength(1);
  expect(drawnHere.filter((order) => varied.includes(order))).toEqual([]);
});

test("a large picture and a bad file come back from a helper, and the error is this thread's own", async () => {
  const returned = [dot(1, 513), svg('<g>')].map((input) => ({ input, options: {} }));
  const sent = vi.spyOn(Helpers.prototype, 'draw');
  const { outcomes, drawnHere } = await drawTogether([...dots(2), ...returned, ...dots(40)]);
  expect(outcomes[3].reason).toBeInstanceOf(SvgError);
  expect(await sent.mock.results[0].value).toMatchObject({ 0: undefined, 1: undefined, 2: { width: 16 } });
  expect(drawnHere).toEqual(expect.arrayContaining(returned));
});

test.each([
  ['a short backlog', dots(20), 60_000],
  ['large pictures', dots(4, {}, 513), 0],
  ['a choice of threads', dots(20, { hostThreads: 1 }), 0],
])('no helper starts for %s', async (_, orders, patienceMs) => {
  const openPool = vi.spyOn(workers, 'openPool');
  expect((await drawTogether(orders, new Helpers(2, patienceMs))).drawnHere).toEqual(orders);
  expect(openPool).not.toHaveBeenCalled();
});

test('an order that a message would change, or make dearer, is not sent', () => {
  const cycle = {};
  cycle.next = cycle;
  const kept = [Object.create({ width: 5 }), { fonts: [new Uint8Array(4)] }, { log: () => 0 }, cycle];
  kept.push(
    new Proxy({}, {}),
    Object.defineProperty({}, 'width', { value: 5 }),
    { height: 513 },
    { width: 300, height: 900 },
  );
  expect(kept.filter((options) => suitsHelper({ input: '', options }))).toEqual([]);
  expect(suitsHelper({ input: { type: 'root', children: [] }, options: {} })).toBe(false);
  expect(suitsHelper({ input: '', options: { fonts: ['a.ttf'], genericFamilies: { serif: 'A' } } })).toBe(true);
  const input = new Uint8Array(200_000);
  expect([{}, { width: 64 }].map((options) => suitsHelper({ input, options }))).toEqual([false, true]);
  expect(withOwnBytes({ input: input.subarray(5, 9), options: {} }).input.buffer.byteLength).toBe(4);
});

test.each([
  ['is not there', undefined],
  ['cannot load', 'throw new Error("broken")'],
  ['exits as it loads', 'process.exit(1)'],
  ['dies at work', 'export default () => process.exit(1)'],
])('every picture is drawn if the helper %s', async (_, source) => {
  const filename = join(scratchFolder(), 'worker.mjs');
  writeFileSync(filename, source ?? '');
  const { openPool } = workers;
  const opened = vi
    .spyOn(workers, 'openPool')
    .mockImplementation((name, threads, options) =>
      openPool(source ? name : 'absent', threads, { ...options, filename }),
    );
  expect((await drawTogether(dots(30))).drawnHere).toHaveLength(30);
  expect(opened).toHaveBeenCalled();
});

test('helpers are hired by a backlog that lasts, and dismissed after ten seconds without one', async () => {
  const openPool = vi.spyOn(workers, 'openPool');
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const helpers = new Helpers(2, 1000);
  for (let hiring = 0; hiring < 2; hiring++) {
    expect([400, 400, 400].map((ms) => (helpers.noteBacklog(ms), helpers.wantWork))).toEqual([false, false, true]);
    const drawing = helpers.draw(dots(1));
    vi.advanceTimersByTime(15_000);
    expect(await drawing).toMatchObject([{ width: 16 }]);
    const pool = openPool.mock.results[hiring].value;
    helpers.noteBacklog(1);
    vi.advanceTimersByTime(9000);
    expect(pool.threads).toHaveLength(2);
    vi.advanceTimersByTime(2000);
    expect(pool.threads).toEqual([]);
  }
});

test('a backlog does not keep the process alive once it is drawn', () => {
  const setTimeout = vi.spyOn(globalThis, 'setTimeout');
  new Helpers().noteBacklog(1);
  expect(setTimeout.mock.results[0].value.hasRef()).toBe(false);
});

test("under Node's permission model, which workers would escape, there are no helpers", () => {
  process.permission = { has: () => true };
  onTestFinished(() => void delete process.permission);
  expect(new Helpers().mostGroups).toBe(0);
});
