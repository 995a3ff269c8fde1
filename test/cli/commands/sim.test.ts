import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../scratch.js';
import { expectFailure, queenvg, readPicture } from '../run.js';

const SMALL = ['tiger', '--width', '96', '--height', '64'];
const sum = (values) => values.reduce((a, b) => a + b, 0);

function figures(folder, ...flags) {
  const { stdout, stderr } = queenvg(folder, 'sim', ...SMALL, '--json', ...flags);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test('the books balance, two runs agree, and the picture is that of render', () => {
  const folder = scratchFolder();
  const flags = ['--machine', 'paper', '--cores', '3', '--pixel-bits', '32', '-o', 'timed.png'];
  const run = figures(folder, ...flags);
  expect(figures(folder, ...flags)).toEqual(run);
  expect(run.fps).toBeCloseTo(100e6 / run.cycles, 9);
  expect(sum(Object.values(run.causes))).toBe(3 * run.cycles);
  expect(run.causesPerCore.map((causes) => sum(Object.values(causes)))).toEqual(Array(3).fill(run.cycles));
  expect(sum(run.stages.map(({ cycles }) => cycles))).toBe(run.cycles);
  expect(run.causes.issue).toBe(run.instructions - run.dualPhasePairs);
  queenvg(folder, 'render', ...SMALL, '-o', 'fast.png');
  expect(Buffer.compare(readPicture(folder, 'timed.png').data, readPicture(folder, 'fast.png').data)).toBe(0);
});

test("on the paper's frame, resident is twenty times as fast as the paper", () => {
  const frame = ['--machine', 'paper', '--width', '640', '--height', '480', '--fit', 'width'];
  const resident = figures(scratchFolder(), ...frame);
  expect(resident.fps).toBeGreaterThanOrEqual(43);
  expect(resident.fps / figures(scratchFolder(), ...frame, '--schedule', 'streamed').fps).toBeGreaterThanOrEqual(10);
});

test('a machine file extends a preset, flags change it, and its name stays text in the page', () => {
  const folder = scratchFolder();
  const name = '<script>alert(1)</script>';
  const file = { version: 1, extends: 'paper', name, cores: 2, dualPhase: false, memoryLatency: 99 };
  writeFileSync(join(folder, 'small.json'), `\uFEFF${JSON.stringify(file)}\r\n`);
  const run = figures(folder, '--machine', 'small.json', '--bus-bytes', '4', '--html', 'page.html');
  expect(run.machine).toMatchObject({ cores: 2, memoryLatency: 99, busBytes: 4, lmbVectors: 2048 });
  expect(run.dualPhasePairs).toBe(0);

  const { document } = parseHTML(readFileSync(join(folder, 'page.html'), 'utf8'));
  expect(document.querySelector('h1').textContent).toContain(name);
  expect(document.querySelectorAll('script, link, [href], [src]:not([src^="data:"])')).toHaveLength(0);
  expect(document.querySelectorAll('img')).toHaveLength(1);
  expect(document.querySelectorAll('svg rect').length).toBeGreaterThan(100);
});

test("the trace has every work item on its thread's track, and none overlap", () => {
  const folder = scratchFolder();
  const run = figures(folder, '--machine', 'paper', '--trace', 'trace.json');
  const spans = JSON.parse(readFileSync(join(folder, 'trace.json'), 'utf8')).traceEvents.filter(({ ph }) => ph === 'X');
  expect(spans.filter(({ pid }) => pid > 0)).toHaveLength(run.workItems);
  const ends = new Map();
  for (const { tid, ts, dur } of spans) {
    expect(ts).toBeGreaterThanOrEqual((ends.get(tid) ?? 0) - 1e-6);
    ends.set(tid, ts + dur);
  }
  expect(Math.max(...ends.values())).toBeCloseTo(run.cycles / 100, 6);
});

test.each([
  ['{"cores": 2}', /"version": 1/],
  ['{"version": 2}', /"version": 1/],
  ['{"version": 1, "latency": 3}', /"latency" is not a parameter.*memoryLatency/],
  ['{"version": 1, "cores": 17}', /cores must be a whole number from 1 to 16, not 17/],
  ['{"version": 1, "cores": "4"}', /"cores" must not be in quotes/],
  ['{"version": 1, "cores": null}', /cores must be a whole number/],
  ['{"version": 1, "dualPhase": 1}', /dualPhase must be true or false/],
  ['{"version": 1, "extends": "cray"}', /"extends" must be one of paper, desktop/],
  ['{"version": 1,', /cannot read 'bad.json'.*JSON/],
  ['{"version": 1, "lmbVectors": 100}', /LMB of machine 'bad'.*too small/],
])('the machine file %s is refused', (text, cause) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'bad.json'), text);
  expectFailure(queenvg(folder, 'sim', ...SMALL, '--machine', 'bad.json', '--html', 'page.html'), cause);
  expect(existsSync(join(folder, 'page.html'))).toBe(false);
});

test('an output never replaces the machine file', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'mine.json'), '{"version": 1}');
  expectFailure(queenvg(folder, 'sim', ...SMALL, '--machine', 'mine.json', '--trace', './mine.json'), /inputs/);
  expect(readFileSync(join(folder, 'mine.json'), 'utf8')).toBe('{"version": 1}');
});

test('white lies behind a transparent picture in a frame buffer without alpha', () => {
  const folder = scratchFolder();
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1"><rect width="1" height="1"/></svg>';
  writeFileSync(join(folder, 'dot.svg'), svg);
  queenvg(folder, 'sim', 'dot.svg', '--machine', 'paper', '-o', 'dot.png');
  expect([...readPicture(folder, 'dot.png').data]).toEqual([0, 0, 0, 255, 255, 255, 255, 255]);
});

test('two outputs cannot share a file', () => {
  const folder = scratchFolder();
  const { stderr } = queenvg(folder, 'sim', ...SMALL, '--html', 'both', '--trace', './both');
  expect(stderr).toMatch(/named for two outputs/);
  expect(existsSync(join(folder, 'both'))).toBe(false);
});
