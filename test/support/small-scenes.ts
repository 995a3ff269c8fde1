// Tiny scenes on real contexts, whose pixels can be worked out by hand.

import { onTestFinished } from 'vitest';
import { type Context, type ContextOptions, createContext, VG } from '../../src/index.js';
import { Context as ContextClass } from '../../src/vg-api/context.js';
import type { CommandQueue } from '../../src/driver/memory/command-queue.js';

/** Closed when the test ends. */
export function openSmall(options: Partial<ContextOptions> = {}) {
  const vg = createContext({ width: 6, height: 1, ...(options.share ? {} : { hostThreads: 1 }), ...options });
  onTestFinished(() => vg.close());
  return vg;
}

export function polygon(vg: Context, coords: number[]) {
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  const lines = Array.from({ length: coords.length / 2 - 1 }, () => VG.LINE_TO_ABS);
  vg.appendPathData(path, [VG.MOVE_TO_ABS, ...lines, VG.CLOSE_PATH], coords);
  return path;
}

export function rectangle(vg: Context, x: number, y: number, width: number, height: number) {
  return polygon(vg, [x, y, x + width, y, x + width, y + height, x, y + height]);
}

export function useColour(vg: Context, rgba: number) {
  const paint = vg.createPaint();
  vg.setColor(paint, rgba);
  vg.setPaint(paint, VG.FILL_PATH | VG.STROKE_PATH);
  vg.destroyPaint(paint);
}

/** Fills whole columns with the current paint. */
export function fillColumns(vg: Context, x = 0, width = vg.width) {
  const path = rectangle(vg, x, 0, width, vg.height);
  vg.drawPath(path, VG.FILL_PATH);
  vg.destroyPath(path);
}

/** Top row first. */
export function alphas(vg: Context) {
  return [...vg.toRgba().filter((_, i) => i % 4 === 3)];
}

/** `#` for an opaque pixel, `.` for a transparent one and `+` for any other, with a space after each row but the last. */
export function picture(vg: Context) {
  const { width } = vg.region;
  const signs = alphas(vg).map((alpha) => (alpha === 255 ? '#' : alpha === 0 ? '.' : '+'));
  return signs.map((sign, i) => (i > 0 && i % width === 0 ? ` ${sign}` : sign)).join('');
}

/** The system memory that a context's group holds, apart from its caches. */
export function deviceBytes(vg: Context) {
  vg.finish();
  return (ContextClass.stateOf(vg).renderer as unknown as { queue: CommandQueue }).queue.gpu.system.usedBytes;
}
