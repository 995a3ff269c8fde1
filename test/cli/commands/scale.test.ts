import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../scratch.js';
import { expectFailure, queenvg } from '../run.js';

const scale = (folder, ...flags) => queenvg(folder, 'scale', 'tiger', '--machine', 'paper', ...flags);
const SMALL = ['--width', '64', '--height', '48'];

test('every schedule is timed on each core count, apart from the wall-clock times', () => {
  const folder = scratchFolder();
  const { stdout } = scale(folder, ...SMALL, '--cores', '2', '--host-threads', '1', '--json', '--html', 'page.html');
  const { simulated, wallClock } = JSON.parse(stdout);
  expect(simulated.points.map(({ schedule, value }) => `${schedule} ${value}`)).toEqual(
    ['resident', 'streamed', 'object'].flatMap((schedule) => [`${schedule} 1`, `${schedule} 2`]),
  );
  const [one, two] = simulated.points;
  expect(two.speedUp).toBeCloseTo(one.cycles / two.cycles, 9);
  const alone = queenvg(folder, 'sim', 'tiger', '--machine', 'paper', ...SMALL, '--cores', '2', '--json');
  expect(two.cycles).toBe(JSON.parse(alone.stdout).cycles);
  expect(wallClock).toEqual([{ hostThreads: 1, wallMilliseconds: expect.any(Number) }]);
  expect(readFileSync(join(folder, 'page.html'), 'utf8')).toMatch('not simulated');
});

test('at 1920x1080, resident is at least twelve times as fast on 16 cores as on one', () => {
  const flags = ['--width', '1920', '--height', '1080', '--schedule', 'resident', '--sweep', 'cores=1,16', '--json'];
  expect(JSON.parse(scale(scratchFolder(), ...flags).stdout).simulated.points[1].speedUp).toBeGreaterThanOrEqual(12);
});

test('a sweep says which values do not fit, and goes on', () => {
  const { stdout } = scale(scratchFolder(), ...SMALL, '--schedule', 'resident', '--sweep', 'lmb-vectors=100,2048');
  expect(stdout).toMatch(/100 +- +- +-\n +2048 +[\d.]+ +1\.00x/);
  expect(stdout).toMatch(/cannot run with lmbVectors 100/);
});

test.each([
  ['colour=1,2', /one of cores, .*memory-latency/],
  ['memory-latency', /NAME=A,B/],
  ['cores=1,99', /from 1 to 16/],
  ['lmb-vectors=10', /too small/],
])('--sweep %s is refused', (sweep, cause) => {
  expectFailure(scale(scratchFolder(), ...SMALL, '--sweep', sweep), cause);
});
