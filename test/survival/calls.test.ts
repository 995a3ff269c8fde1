import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { SCHEDULES } from '../../src/driver/schedules/options.js';
import { type Context, type ContextOptions, createContext, VG } from '../../src/index.js';
import { SIGNATURES } from '../../src/vg-api/c/table.js';
import { fillColumns, openSmall, picture, useColour } from '../support/small-scenes.js';
import { type Call, perform, randomCalls } from './random-calls.js';
import { Dice, seeds } from './seeds.js';
import { withWatchedMemory } from './watched-memory.js';

const CALLS = 200;
const FORMATS = [VG.sRGBA_8888_PRE, VG.sRGBA_8888_PRE, VG.sRGB_565, VG.lRGBA_8888, VG.sRGBA_4444];
/** After these, another surface may be the one that is read. */
const CHANGES_TARGET = /SetTarget|SetContext|Resize/;

function withContext<T>(seed: number, options: Partial<ContextOptions>, use: (vg: Context) => T) {
  const format = FORMATS[seed % FORMATS.length];
  const vg = createContext({ width: 67, height: 45, format, errors: 'record', hostThreads: 1, ...options });
  try {
    return use(vg);
  } finally {
    vg.close();
  }
}

const programOf = (seed: number) => withContext(seed, {}, (vg) => [...randomCalls(vg, seed, CALLS)]);
const digest = (bytes) => bytes && createHash('md5').update(bytes).digest('hex');

/** A line for each call, with all that a caller could see of it. */
function transcript(vg: Context, program: Call[], afterEach = () => undefined as unknown) {
  const lines = program.map((call) => {
    const picture = CHANGES_TARGET.test(call[0]) ? digest(vg.toRgba()) : '';
    const { result, error, written } = perform(vg, call);
    afterEach();
    return [call[0], picture, result, error, written.map(digest)].join(' ');
  });
  return [...lines, digest(vg.toRgba())];
}

test.each(seeds(24))('random calls give the same on any machine, however they are flushed: seed %i', (seed) => {
  const program = programOf(seed);
  const run = (rubbish: number, options: Partial<ContextOptions>, flushes = false) =>
    withWatchedMemory(rubbish, () =>
      withContext(seed, options, (vg) => transcript(vg, program, () => flushes && vg.finish())),
    );
  const expected = run(0, { cores: 1 });
  expect(run(0xff, { machine: 'paper' })).toEqual(expected);
  expect(run(0x7f, { cores: 5, hostThreads: 2 }, seed % 2 === 0)).toEqual(expected);
});

test.each(seeds(12))('a context is usable after random calls that run out of memory: seed %i', (seed) => {
  const program = programOf(seed);
  const dice = new Dice(seed);
  const pixel = withWatchedMemory(0xff, (memory) =>
    withContext(seed, { schedule: SCHEDULES[seed % SCHEDULES.length] }, (vg) => {
      transcript(vg, program, () => (memory.budgetBytes = dice.chance(0.3) ? memory.takenBytes / 2 : Infinity));
      memory.budgetBytes = Infinity;
      vg.setContextQVG(vg.createContextQVG());
      useColour(vg, 0x00ff00ff);
      fillColumns(vg);
      return [...vg.toRgba().subarray(0, 4)];
    }),
  );
  expect(pixel).toEqual([0, 255, 0, 255]);
});

test.each([1, 2 ** -126])('coordinates past the largest float are drawn, at a scale of %d', (scale) => {
  for (const machine of ['desktop', 'paper'] as const) {
    const vg = openSmall({ machine });
    const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 4, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
    const sides = [VG.MOVE_TO_ABS, VG.HLINE_TO_ABS, VG.VLINE_TO_ABS, VG.HLINE_TO_ABS];
    vg.appendPathData(path, sides, [0.25 / scale, 0, 3e38, 0.25 / scale, 0.25 / scale]);
    vg.scale(scale, scale);
    vg.drawPath(path, VG.FILL_PATH);
    expect(picture(vg)).toBe('.#####');
  }
});

test('the random programs get nearly every function past its checks', () => {
  const untried = new Set(SIGNATURES.map(({ name }) => name));
  for (let seed = 1; seed <= 40; seed++) {
    const program = programOf(seed);
    withContext(seed, {}, (vg) => {
      for (const call of program) if (perform(vg, call).error === VG.NO_ERROR) untried.delete(call[0]);
    });
  }
  expect(untried.size, [...untried].join(' ')).toBeLessThan(SIGNATURES.length / 10);
});
