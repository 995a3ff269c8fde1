/** `npm run bench:costs`: what a small picture and a whole process cost, and how time and memory grow with the work. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getHeapSpaceStatistics } from 'node:v8';
import { createCanvas, Path2D } from '@napi-rs/canvas';
import { createContext, VG } from 'queenvg';
import { viewOf } from './modes.js';
import type { Size } from './player.js';
import { bundledTiger, type Scene } from './scene.js';
import { svgPathData } from './skia-player.js';
import { skiaStyles } from './skia-styles.js';
import { median } from './statistics.js';
import { VgPlayer } from './vg-player.js';

const ROOT = join(import.meta.dirname, '..');
const tiger = bundledTiger();

/** Median milliseconds for each action. They take turns, and the first third of the rounds is warm-up. */
function race(rounds: number, ...actions: ((round: number) => unknown)[]): number[] {
  const times = actions.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    actions.forEach((action, i) => {
      const start = performance.now();
      action(round);
      if (round >= rounds / 3) times[i].push(performance.now() - start);
    });
  }
  return times.map(median);
}

function printRace(title: string, [ours, skia]: number[], unit = 'ms'): void {
  console.log(`${title}: ${ours.toFixed(1)} ${unit}, Skia ${skia.toFixed(1)} ${unit}, ${(skia / ours).toFixed(2)}x`);
}

function ourIcon(): unknown {
  const vg = createContext({ width: 24, height: 24 });
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  const segments = [VG.MOVE_TO_ABS, VG.CUBIC_TO_ABS, VG.CUBIC_TO_ABS, VG.LINE_TO_ABS, VG.CLOSE_PATH];
  vg.appendPathData(path, segments, [2, 12, 2, 2, 22, 2, 22, 12, 22, 18, 16, 22, 12, 22, 8, 16]);
  vg.drawPath(path, VG.FILL_PATH | VG.STROKE_PATH);
  const pixels = vg.toRgba();
  vg.close();
  return pixels;
}

function skiaIcon(): unknown {
  const context = createCanvas(24, 24).getContext('2d');
  const path = new Path2D('M2 12C2 2 22 2 22 12C22 18 16 22 12 22L8 16Z');
  context.fill(path);
  context.stroke(path);
  return context.getImageData(0, 0, 24, 24);
}

/** A script that draws the Tiger with Skia, at the width that it is given, and writes a PNG. */
function skiaScript(): string {
  const styles = skiaStyles(createCanvas(1, 1).getContext('2d'), tiger);
  const draws = tiger.draws.map(({ outline, fillPaint, strokePaint, pen }) => ({
    data: svgPathData(tiger.outlines[outline]),
    fill: styles[fillPaint],
    stroke: pen && { strokeStyle: styles[strokePaint], lineWidth: pen.width, lineCap: pen.cap },
  }));
  return `
    import { writeFileSync } from 'node:fs';
    import { createCanvas, Path2D } from '${import.meta.resolve('@napi-rs/canvas')}';
    const scale = process.argv[2] / ${tiger.width};
    const canvas = createCanvas(Number(process.argv[2]), Math.round(scale * ${tiger.height}));
    const context = canvas.getContext('2d');
    context.scale(scale, scale);
    for (const { data, fill, stroke } of JSON.parse('${JSON.stringify(draws)}')) {
      const path = new Path2D(data);
      if (fill) Object.assign(context, { fillStyle: fill }).fill(path);
      if (stroke) Object.assign(context, stroke).stroke(path);
    }
    writeFileSync(process.argv[3], canvas.toBuffer('image/png'));`;
}

function raceProcesses(): void {
  const folder = mkdtempSync(join(tmpdir(), 'queenvg-'));
  const node = (...args: string[]): unknown => execFileSync(process.execPath, args, { cwd: folder });
  try {
    writeFileSync(join(folder, 'skia.mjs'), skiaScript());
    for (const width of ['612', '1920']) {
      const times = race(
        12,
        (i) => node(join(ROOT, 'dist/cli/main.js'), 'render', 'tiger', '--width', width, '-o', `a${width}-${i}.png`),
        (i) => node('skia.mjs', width, `b${width}-${i}.png`),
      );
      printRace(`A whole process, the Tiger to PNG at ${width} px`, times);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function animation(scene: Scene, size: Size): (frame: number) => void {
  const player = new VgPlayer(createContext({ ...size, hostThreads: 1 }), scene, size);
  player.retainPaths();
  // The views are made beforehand, so that they add nothing to a frame's garbage.
  const views = Array.from({ length: 256 }, (_, frame) => viewOf(scene, size, frame));
  return (frame) => player.drawFrame(views[frame % views.length]);
}

/** The Tiger that many times over, each with paths of its own. */
function tigers(count: number): Scene {
  const copies = Array.from({ length: count }, (_, copy) => copy * tiger.outlines.length);
  const draws = copies.flatMap((first) => tiger.draws.map((draw) => ({ ...draw, outline: first + draw.outline })));
  return { ...tiger, outlines: copies.flatMap(() => tiger.outlines), draws };
}

function printGrowth(title: string, ...cases: [Scene, Size][]): void {
  const megabytes: number[] = [];
  const frames = cases.map(([scene, size]) => {
    const before = process.memoryUsage.rss();
    const drawFrame = animation(scene, size);
    for (let frame = 0; frame < 10; frame++) drawFrame(frame);
    megabytes.push((process.memoryUsage.rss() - before) / 2 ** 20);
    return drawFrame;
  });
  const [small, large] = race(30, ...frames);
  const memory = megabytes.map((size) => `${size.toFixed(0)} MB`).join(' to ');
  console.log(`${title}: ${(large / small).toFixed(1)}x the time; resident memory ${memory}`);
}

function printSteadyState(): void {
  const youngBytes = (): number =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_used_size ?? 0;
  const drawFrame = animation(tiger, { width: 320, height: 240 });
  for (let frame = 0; frame < 3000; frame++) drawFrame(frame);
  const before = process.memoryUsage.rss();
  const garbageOf = (frames: number): number =>
    median(
      Array.from({ length: 500 }, (_, round) => {
        const start = youngBytes();
        for (let frame = 0; frame < frames; frame++) drawFrame(frames * round + frame);
        return youngBytes() - start;
      }),
    );
  // Asking for the statistics makes garbage too.
  const bytes = (garbageOf(20) - garbageOf(0)) / 20;
  const growth = (process.memoryUsage.rss() - before) / 2 ** 20;
  console.log(`10,000 frames: ${bytes.toFixed(0)} bytes of garbage each; resident memory grew ${growth.toFixed(1)} MB`);
}

const HD = { width: 1920, height: 1080 };
// Memory comes first, while no pages have been touched and freed.
printSteadyState();
printGrowth('Ten times the pixels', [tiger, HD], [tiger, { width: 6072, height: 3415 }]);
printGrowth('Ten times the paths', [tigers(10), HD], [tigers(100), HD]);
printRace(
  'A new context and a 24x24 icon',
  race(15_000, ourIcon, skiaIcon).map((time) => 1000 * time),
  'µs',
);
raceProcesses();
