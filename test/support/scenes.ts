/** Scenes drawn through the public API: the Tiger, seeded random ones, and the pieces to make others from. */
import { tiger } from '../../src/cli/inputs/tiger.js';
import { type Context, type ContextOptions, createContext, VG } from '../../src/index.js';
import { Dice, type Point } from '../geometry/shapes.js';

export type Scene = (vg: Context) => void;
export type { Point };

/** Odd sizes, so that strips, blocks and the paper's 80-pixel batches all end in a part of one. */
export const SIZE = { width: 203, height: 149 };

export const QUALITIES = {
  aliased: VG.RENDERING_QUALITY_NONANTIALIASED,
  faster: VG.RENDERING_QUALITY_FASTER,
  better: VG.RENDERING_QUALITY_BETTER,
} as const;
export const SPREADS = [VG.COLOR_RAMP_SPREAD_PAD, VG.COLOR_RAMP_SPREAD_REPEAT, VG.COLOR_RAMP_SPREAD_REFLECT] as const;

export class Random extends Dice {
  /** As OpenVG will hold it. */
  override between(least: number, most: number): number {
    return Math.fround(super.between(least, most));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(super.between(0, choices.length))];
  }

  /** Within `reach` of a centre, along each axis. */
  around(count: number, [x, y]: Point, reach: number): Point[] {
    return Array.from({ length: count }, () => [
      this.between(x - reach, x + reach),
      this.between(y - reach, y + reach),
    ]);
  }

  colour(): number[] {
    return [this.between(0, 1), this.between(0, 1), this.between(0, 1), this.pick([1, this.between(0.1, 1)])];
  }
}

export const newPath = (vg: Context) =>
  vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);

export function polygonPath(vg: Context, contours: Point[][]) {
  const path = newPath(vg);
  for (const points of contours) {
    const segments = points.map((_, i) => (i === 0 ? VG.MOVE_TO_ABS : VG.LINE_TO_ABS));
    vg.appendPathData(path, [...segments, VG.CLOSE_PATH], points.flat());
  }
  return path;
}

export const rectangle = (left: number, bottom: number, right: number, top: number): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export function usePaint(vg: Context, colour = [1, 1, 1, 1]) {
  const paint = vg.createPaint();
  vg.setParameterfv(paint, VG.PAINT_COLOR, colour);
  vg.setPaint(paint, VG.FILL_PATH | VG.STROKE_PATH);
  return paint;
}

function useRandomPaint(vg: Context, random: Random, centre: Point) {
  const paint = usePaint(vg, random.colour());
  const type = random.pick([VG.PAINT_TYPE_COLOR, VG.PAINT_TYPE_LINEAR_GRADIENT, VG.PAINT_TYPE_RADIAL_GRADIENT]);
  const line = random.around(2, centre, 30).flat();
  const stops = [0, random.between(0.2, 0.8), 1].flatMap((offset) => [offset, ...random.colour()]);
  vg.setParameteri(paint, VG.PAINT_TYPE, random.pick([VG.PAINT_TYPE_COLOR, type]));
  vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, line);
  vg.setParameterfv(paint, VG.PAINT_RADIAL_GRADIENT, [...line, random.between(5, 80)]);
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, stops);
  vg.setParameteri(paint, VG.PAINT_COLOR_RAMP_SPREAD_MODE, random.pick(SPREADS));
  return paint;
}

function drawRandomPath(vg: Context, random: Random, centre: Point) {
  const reach = random.pick([3, 10, 10, 30, 30, 30, 80, 80, 300, 50_000]);
  const path = polygonPath(vg, [random.around(random.pick([3, 5, 9, 40]), centre, reach)]);
  const curves = random.around(7, centre, Math.min(reach, 300)).flat();
  vg.appendPathData(path, [VG.MOVE_TO_ABS, VG.CUBIC_TO_ABS, VG.CUBIC_TO_ABS], curves);
  const paint = useRandomPaint(vg, random, centre);
  vg.seti(VG.FILL_RULE, random.pick([VG.EVEN_ODD, VG.NON_ZERO]));
  vg.setf(VG.STROKE_LINE_WIDTH, random.between(0.3, 5));
  vg.seti(VG.STROKE_JOIN_STYLE, random.pick([VG.JOIN_MITER, VG.JOIN_ROUND, VG.JOIN_BEVEL]));
  vg.setfv(VG.STROKE_DASH_PATTERN, reach < 100 ? random.pick([[], [], [7, 3]]) : []);
  vg.drawPath(path, random.pick([VG.FILL_PATH, VG.FILL_PATH, VG.STROKE_PATH, VG.FILL_PATH | VG.STROKE_PATH]));
  vg.destroyPaint(paint);
  vg.destroyPath(path);
}

/** Fills, strokes and partial clears of every size, in colours and gradients. `vary` may change more state for each. */
export function randomScene(seed: number, vary?: (vg: Context, random: Random) => void, draws = 30): Scene {
  return (vg) => {
    const random = new Random(seed);
    for (let draw = 0; draw < draws; draw++) {
      const [x, y]: Point = [random.between(0, vg.width), random.between(0, vg.height)];
      vg.loadIdentity();
      vg.translate(x, y);
      vg.rotate(random.pick([0, random.between(0, 360)]));
      vg.scale(random.between(0.5, 1.5), random.between(0.5, 1.5));
      vary?.(vg, random);
      drawRandomPath(vg, random, [0, 0]);
      if (draw % 10 !== 4) continue;
      vg.setfv(VG.CLEAR_COLOR, random.colour());
      vg.clear(Math.floor(x) - 20, Math.floor(y) - 9, 45, 21);
    }
  };
}

/** As wide as the surface. */
export const tigerScene: Scene = (vg) => {
  const scale = vg.width / tiger.width;
  vg.setfv(VG.CLEAR_COLOR, tiger.background);
  vg.clear(0, 0, vg.width, vg.height);
  vg.loadMatrix([scale, 0, 0, 0, -scale, 0, 0, (vg.height + scale * tiger.height) / 2, 1]);
  tiger.draw(vg);
};

export const atQuality =
  (quality: keyof typeof QUALITIES, scene: Scene): Scene =>
  (vg) => {
    vg.seti(VG.RENDERING_QUALITY, QUALITIES[quality]);
    scene(vg);
  };

/** The region's pixels as R, G, B, A bytes, premultiplied, bottom row first. */
export function pixelsOf(vg: Context): Uint8Array {
  const { x, y, width, height } = vg.region;
  const pixels = new Uint8Array(4 * width * height);
  vg.readPixels(pixels, 4 * width, VG.sABGR_8888_PRE, x, y, width, height);
  return pixels;
}

/** On one host thread, unless the options say otherwise. */
export function render(scene: Scene, options: Partial<ContextOptions> = {}): Uint8Array {
  const vg = createContext({ ...SIZE, hostThreads: 1, ...options });
  try {
    scene(vg);
    return pixelsOf(vg);
  } finally {
    vg.close();
  }
}

/** The most that any channel of two pictures differs by. */
export function largestDifference(a: Uint8Array, b: Uint8Array): number {
  let largest = a.length === b.length ? 0 : Infinity;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}
