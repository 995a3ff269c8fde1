/** The schedules on the metered build, whose streams really copy, and which traps outside a thread's LMB. */
import { describe, expect, test } from 'vitest';
import { type ContextOptions, createContext, loadSimulator, SCHEDULES, VG } from '../../../src/index.js';
import {
  largestDifference,
  pixelsOf,
  polygonPath,
  rectangle,
  render,
  type Scene,
  usePaint,
} from '../../support/scenes.js';
import { SCENES } from './scenes.js';

const simulator = await loadSimulator();
const SMALL = { width: 107, height: 61 };
const PAPER = { machine: 'paper', format: VG.sRGB_565 } as const;
const NO_SWITCHES = { prefetch: false, batching: false, lmbEdgeTable: false };

function timed(scene: Scene, options: Partial<ContextOptions>) {
  const vg = createContext({ ...SMALL, ...options, simulator });
  scene(vg);
  const timing = vg.statistics().timing!;
  const pixels = pixelsOf(vg);
  vg.close();
  return { pixels, timing };
}

describe.each(Object.entries(SCENES))('%s is the same timed as fast', (_, scene) => {
  test.each([
    ...SCHEDULES.map((schedule) => ({ ...PAPER, schedule })),
    { machine: 'paper', schedule: 'streamed', cores: 2 },
    { ...PAPER, schedule: 'streamed', ...NO_SWITCHES },
    { machine: 'desktop', schedule: 'object', lfbBytes: 768 },
  ] as const)('%j', (options) => {
    expect(largestDifference(timed(scene, options).pixels, render(scene, { ...SMALL, ...options }))).toBe(0);
  });
});

describe("a rectangle over 8 of the paper's 640-pixel scanlines", () => {
  const scene: Scene = (vg) => {
    usePaint(vg);
    vg.drawPath(polygonPath(vg, [rectangle(10, 0, 20, 8)]), VG.FILL_PATH);
  };
  const kernel = (name: string, options: Partial<ContextOptions>) =>
    timed(scene, { ...PAPER, width: 640, height: 8, schedule: 'streamed', ...options }).timing.stages.find(
      (stage) => stage.kernel === name,
    )!;

  test('takes 8 batches a line, or else 640', () => {
    // A batch reads its flags and its pixels, and writes its pixels. A line reads its job and head, and clears 2 flags.
    expect(kernel('blendScanline', {}).busTransactions).toBe(8 * (3 * 8 + 4));
    expect(kernel('blendScanline', { batching: false }).busTransactions).toBe(8 * (3 * 640 + 4));
  });

  test("fills the paper's 2,040 vectors of the LMB", () => {
    expect(kernel('blendScanline', {}).peakLmbBytes).toBe(2040 * 16);
  });

  test('saves a load and a store for each of 16 active edges with the heads in the LMB', () => {
    const { busTransactions } = kernel('linkEdges', {});
    expect(kernel('linkEdges', { lmbEdgeTable: false }).busTransactions).toBe(busTransactions + 2 * 16);
  });

  test('takes fewer cycles with prefetch, for the same bytes', () => {
    const [on, off] = [true, false].map((prefetch) => kernel('blendScanline', { prefetch }));
    expect(on.busBytesRead).toBe(off.busBytesRead);
    expect(on.cycles).toBeLessThan(off.cycles);
  });
});

test('a larger local frame buffer takes fewer cycles', () => {
  const [small, large] = [768, 65_536].map((lfbBytes) => timed(SCENES.tiger, { schedule: 'object', lfbBytes }).timing);
  expect(large.cycles).toBeLessThan(small.cycles);
});
