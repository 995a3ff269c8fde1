// Masks against a model that keeps every value and follows the specification's equations to the letter.
import { expect, test } from 'vitest';
import { type Context, type ContextOptions, loadSimulator, type Rect, VG, type VGPath } from '../../src/index.js';
import {
  largestDifference,
  pixelsOf,
  polygonPath,
  Random,
  randomScene,
  render,
  type Scene,
  SIZE,
  usePaint,
} from '../support/scenes.js';
import { deviceBytes, fillColumns, openSmall } from '../support/small-scenes.js';

const simulator = await loadSimulator();
const WIDTH = 75;
const HEIGHT = 43;
const WHOLE = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
const EQUATIONS = new Map([
  [VG.CLEAR_MASK, () => 0],
  [VG.FILL_MASK, () => 255],
  [VG.SET_MASK, (_: number, value: number) => value],
  [VG.UNION_MASK, (old: number, value: number) => 255 - ((255 - old) * (255 - value)) / 255],
  [VG.INTERSECT_MASK, (old: number, value: number) => (old * value) / 255],
  [VG.SUBTRACT_MASK, (old: number, value: number) => (old * (255 - value)) / 255],
] as const);
const OPERATIONS = [...EQUATIONS.keys()];
type Operation = (typeof OPERATIONS)[number];

class Values {
  readonly bytes: Uint8Array;

  constructor(
    readonly width = WIDTH,
    readonly height = HEIGHT,
  ) {
    this.bytes = new Uint8Array(width * height).fill(255);
  }

  /** Undefined outside. */
  at(x: number, y: number) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? this.bytes[y * this.width + x] : undefined;
  }

  combine(area: Rect, operation: Operation, source: (x: number, y: number) => number | undefined) {
    const constant = operation === VG.CLEAR_MASK || operation === VG.FILL_MASK;
    for (let y = 0; y < area.height; y++) {
      for (let x = 0; x < area.width; x++) {
        const old = this.at(area.x + x, area.y + y);
        const value = constant ? 0 : source(x, y);
        if (old === undefined || value === undefined) continue;
        this.bytes[(area.y + y) * this.width + area.x + x] = Math.round(EQUATIONS.get(operation)?.(old, value) ?? NaN);
      }
    }
  }
}

/** The alpha that `draw` leaves on a transparent surface. */
function alphaOf(vg: Context, draw: () => void) {
  const values = new Values();
  vg.seti(VG.SCISSORING, VG.FALSE);
  vg.clear(0, 0, WIDTH, HEIGHT);
  draw();
  vg.readPixels(values.bytes, WIDTH, VG.A_8, 0, 0, WIDTH, HEIGHT);
  return values;
}

class Game {
  readonly model = new Values();
  private readonly layerModel = new Values(WIDTH + 4, HEIGHT + 9);
  private readonly layer;

  constructor(
    private readonly vg: Context,
    private readonly random: Random,
  ) {
    this.layer = vg.createMaskLayer(WIDTH + 4, HEIGHT + 9);
  }

  move() {
    const operation = this.random.pick(OPERATIONS);
    const move = this.random.pick(['image', 'layer', 'layer', 'path', 'path', 'path', 'copy', 'fillLayer'] as const);
    this[`${move}Move`](operation, this.random.pick([WHOLE, this.rect()]));
  }

  private whole(least: number, most: number) {
    return Math.floor(this.random.between(least, most));
  }

  private rect(): Rect {
    return { x: this.whole(-9, 60), y: this.whole(-9, 35), width: this.whole(1, 70), height: this.whole(1, 40) };
  }

  private imageMove(operation: Operation, area: Rect) {
    const { vg, random } = this;
    const values = new Values(this.whole(1, 100), this.whole(1, 60));
    const { width, height, bytes } = values;
    bytes.forEach((_, i) => (bytes[i] = this.whole(0, 256)));
    const format = random.pick([VG.A_8, VG.sL_8]);
    const parent = vg.createImage(format, width + 3, height + 1, VG.IMAGE_QUALITY_FASTER);
    const image = vg.childImage(parent, 3, 1, width, height);
    vg.imageSubData(image, bytes, width, format, 0, 0, width, height);
    vg.mask(image, operation, area.x, area.y, area.width, area.height);
    vg.destroyImage(image);
    vg.destroyImage(parent);
    this.model.combine(area, operation, (x, y) => values.at(x, y));
  }

  private layerMove(operation: Operation, area: Rect) {
    this.vg.mask(this.layer, operation, area.x, area.y, area.width, area.height);
    this.model.combine(area, operation, (x, y) => this.layerModel.at(x, y));
  }

  private copyMove(_: Operation, area: Rect) {
    const [sx, sy] = area === WHOLE ? [0, 0] : [this.whole(-9, 20), this.whole(-9, 20)];
    this.vg.copyMask(this.layer, area.x, area.y, sx, sy, area.width, area.height);
    this.layerModel.combine(area, VG.SET_MASK, (x, y) => this.model.at(sx + x, sy + y));
  }

  private fillLayerMove(_: Operation, wanted: Rect) {
    const { width, height } = this.layerModel;
    const part = { x: this.whole(0, 30), y: this.whole(0, 20), width: this.whole(1, 45), height: this.whole(1, 30) };
    const area = wanted === WHOLE ? { ...WHOLE, width, height } : part;
    const value = this.random.pick([0, 0, 255, this.whole(0, 256)]);
    this.vg.fillMaskLayer(this.layer, area.x, area.y, area.width, area.height, value / 255);
    this.layerModel.combine(area, VG.SET_MASK, () => value);
  }

  private pathMove(operation: Operation) {
    const { vg, random } = this;
    const path = polygonPath(vg, [
      random.around(5, [this.whole(0, WIDTH), this.whole(0, HEIGHT)], random.pick([8, 30, 90, 9e4])),
    ]);
    const rects = Array.from({ length: this.whole(0, 4) }, () => Object.values(this.rect()) as number[]);
    const modes = random.pick([[VG.FILL_PATH], [VG.FILL_PATH], [VG.STROKE_PATH], [VG.FILL_PATH, VG.STROKE_PATH]]);
    vg.setiv(VG.SCISSOR_RECTS, rects.flat());
    for (const mode of modes) {
      const coverage = this.coverageOf(path, mode, rects.length > 0);
      // An intersection multiplies the samples straight in, so it rounds once.
      const rounded = operation === VG.INTERSECT_MASK ? (value: number) => value : Math.round;
      this.model.combine(WHOLE, operation, (x, y) => rounded((255 * Math.round((coverage.at(x, y) ?? NaN) / 16)) / 16));
    }
    vg.seti(VG.MASKING, VG.TRUE);
    vg.renderToMask(path, modes.length > 1 ? VG.FILL_PATH | VG.STROKE_PATH : modes[0], operation);
  }

  private coverageOf(path: VGPath, mode: number, scissoring: boolean) {
    const { vg } = this;
    return alphaOf(vg, () => {
      vg.seti(VG.MASKING, VG.FALSE);
      vg.seti(VG.SCISSORING, scissoring ? VG.TRUE : VG.FALSE);
      vg.drawPath(path, mode);
    });
  }
}

test.each<Partial<ContextOptions>>([
  {},
  { machine: 'paper' },
  { machine: 'paper', simulator },
  { schedule: 'streamed', tolerance: 0.01 },
  { schedule: 'object' },
])('random operations leave the values that the equations give (%#)', (options) => {
  const vg = openSmall({ width: WIDTH, height: HEIGHT, ...options });
  const random = new Random(4);
  const game = new Game(vg, random);
  for (let round = 0; round < ((options.schedule ?? options.simulator) ? 60 : 400); round++) {
    do game.move();
    while (random.pick([true, false]));
    const mask = alphaOf(vg, () => {
      vg.seti(VG.MASKING, VG.TRUE);
      fillColumns(vg);
    });
    expect(largestDifference(mask.bytes, game.model.bytes), `round ${round}`).toBe(0);
  }
});

/** The mask changes between draws, within one batch. */
const maskedScene = (seed: number, flushes = false): Scene =>
  randomScene(seed, (vg, random) => {
    const path = polygonPath(vg, [random.around(6, [0, 0], random.pick([40, 150]))]);
    vg.renderToMask(path, VG.FILL_PATH, random.pick(OPERATIONS));
    vg.seti(VG.MASKING, VG.TRUE);
    vg.seti(VG.BLEND_MODE, random.pick([VG.BLEND_SRC_OVER, VG.BLEND_SRC_OVER, VG.BLEND_MULTIPLY, VG.BLEND_SRC]));
    if (flushes) vg.finish();
  });

test.each([VG.sRGBA_8888_PRE, VG.sRGBA_8888, VG.sRGB_565])(
  'masked pixels of format %i depend on no machine, region or flush',
  (format) => {
    const expected = render(maskedScene(format), { format });
    expect(largestDifference(render(maskedScene(format, true), { format }), expected)).toBe(0);
    expect(largestDifference(render(maskedScene(format), { format, machine: 'paper', hostThreads: 2 }), expected)).toBe(
      0,
    );

    const region = { x: 37, y: 21, width: 100, height: 77 };
    const rows = Array.from({ length: region.height }, (_, row) => 4 * ((region.y + row) * SIZE.width + region.x));
    const part = Uint8Array.from(rows.flatMap((start) => [...expected.subarray(start, start + 4 * region.width)]));
    expect(largestDifference(render(maskedScene(format), { format, region }), part)).toBe(0);
  },
);

test.each([
  ['a colour', VG.PAINT_TYPE_COLOR, VG.BLEND_SRC_OVER],
  ['a gradient', VG.PAINT_TYPE_LINEAR_GRADIENT, VG.BLEND_SRC_OVER],
  ['a blend mode', VG.PAINT_TYPE_COLOR, VG.BLEND_SCREEN],
  ['the float pipeline', VG.PAINT_TYPE_LINEAR_GRADIENT, VG.BLEND_DIFFERENCE_KHR],
])('a mask scales the coverage of %s', (_, type, blend) => {
  const vg = openSmall({ width: 256 });
  const ramp = Uint8Array.from({ length: 256 }, (_, i) => i);
  const image = vg.createImage(VG.A_8, 256, 1, VG.IMAGE_QUALITY_FASTER);
  const paint = usePaint(vg, [1, 1, 1, 0.8]);
  vg.setParameteri(paint, VG.PAINT_TYPE, type);
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, [0, 1, 1, 1, 0.8, 1, 1, 1, 1, 0.8]);
  vg.imageSubData(image, ramp, 256, VG.A_8, 0, 0, 256, 1);
  vg.mask(image, VG.SET_MASK, 0, 0, 256, 1);
  vg.seti(VG.MASKING, VG.TRUE);
  vg.seti(VG.BLEND_MODE, blend);
  fillColumns(vg);
  const expected = Uint8Array.from({ length: 1024 }, (_, i) => Math.round(0.8 * (i >> 2)));
  expect(largestDifference(pixelsOf(vg), expected)).toBeLessThanOrEqual(1);
});

test('a mask takes no memory until its values differ, and gives it back with its surface', () => {
  const vg = openSmall();
  const bare = deviceBytes(vg);
  const surface = vg.createSurfaceQVG(VG.sRGBA_8888_PRE, 200, 200, true);
  const layer = vg.createMaskLayer(200, 200);
  vg.setTargetQVG(surface);
  vg.seti(VG.MASKING, VG.TRUE);
  fillColumns(vg);
  vg.mask(VG.INVALID_HANDLE, VG.CLEAR_MASK, 0, 0, 200, 200);
  vg.copyMask(layer, 0, 0, 0, 0, 200, 200);
  expect(deviceBytes(vg) - bare).toBe(4 * 208 * 200); // Rows are whole cache lines.
  vg.mask(VG.INVALID_HANDLE, VG.FILL_MASK, 0, 0, 100, 100);
  vg.copyMask(layer, 0, 0, 0, 0, 200, 200);
  expect(deviceBytes(vg) - bare).toBe((4 * 208 + 2 * 200) * 200);
  vg.setTargetQVG(VG.INVALID_HANDLE);
  vg.destroySurfaceQVG(surface);
  vg.destroyMaskLayer(layer);
  expect(deviceBytes(vg)).toBe(bare);
});
