import { describe, expect, onTestFinished, test } from 'vitest';
import { MACHINES } from '../../src/gpgpu-sim/machine.js';
import { processMemory } from '../../src/gpgpu-sim/memory.js';
import { type Context, createContext, VG } from '../../src/index.js';
import { largestDifference, randomScene, render } from '../support/scenes.js';
import { fillColumns, openSmall, picture, polygon, rectangle } from '../support/small-scenes.js';

const MIB = 1 << 20;
const { system, reserve } = processMemory();
const outOfMemory = expect.objectContaining({ code: VG.OUT_OF_MEMORY_ERROR });

/** Takes all free system memory, as another context might. Returns a function that gives it back. */
function exhaustMemory() {
  const ranges: [number, number][] = [];
  for (let bytes = 2 ** 31; bytes >= 4096; bytes /= 2) {
    for (let start; (start = system.take(bytes)) !== undefined;) ranges.push([start, bytes]);
  }
  const relent = () => ranges.splice(0).forEach((range) => system.giveBack(...range));
  onTestFinished(relent);
  return relent;
}

const newImage = (vg: Context, side: number) => vg.createImage(VG.sRGBA_8888, side, side, VG.IMAGE_QUALITY_FASTER);

/** A zigzag of that many segments between the bottom and the top of the first `width` columns. */
function zigzag(vg: Context, segments: number, width: number) {
  const coords = Array.from({ length: 2 * segments }, (_, i) =>
    i % 2 === 0 ? (width * i) / (2 * segments) : i % 4 === 1 ? 0 : vg.height,
  );
  return polygon(vg, coords);
}

describe('when device memory is full', () => {
  test.each(['resident', 'streamed', 'object'] as const)('recorded draws are drawn and read: %s', (schedule) => {
    const vg = openSmall({ schedule });
    vg.setf(VG.STROKE_LINE_WIDTH, 2);
    vg.drawPath(polygon(vg, [1, -1, 1, 2]), VG.STROKE_PATH);
    const path = rectangle(vg, 2, 0, 1, 1);
    for (let i = 0; i < 1000; i++) vg.drawPath(path, VG.FILL_PATH);
    const reserved = reserve.freeBytes;
    exhaustMemory();
    expect(() => newImage(vg, 4096)).toThrow(outOfMemory);
    exhaustMemory();
    expect(picture(vg)).toBe('###...');
    expect(reserve.freeBytes).toBe(reserved);
  });

  test('a draw is refused, and can be made once there is room', () => {
    const vg = openSmall();
    const image = newImage(vg, 1024);
    fillColumns(vg, 0, 1);
    vg.finish();
    exhaustMemory();
    expect(() => fillColumns(vg, 2, 1)).toThrow(outOfMemory);
    vg.destroyImage(image);
    fillColumns(vg, 4, 1);
    expect(picture(vg)).toBe('#...#.');
  });

  test.each<[string, (vg: Context) => unknown]>([
    ['an image', (vg) => newImage(vg, 512)],
    ['a surface', (vg) => vg.createSurfaceQVG(VG.sRGBA_8888, 512, 512, false)],
    ['a mask layer', (vg) => vg.fillMaskLayer(vg.createMaskLayer(1024, 1024), 0, 0, 9, 9, 0.5)],
    ['another context', () => createContext({ width: 512, height: 512, hostThreads: 1 }).close()],
  ])("%s takes the room of any context's caches", (_, allocate) => {
    const [vg, other] = [openSmall(), openSmall()];
    const cached = zigzag(other, 200_000, 4);
    other.drawPath(cached, VG.FILL_PATH);
    const before = other.toRgba();
    vg.finish();
    const relent = exhaustMemory();
    allocate(vg);
    relent();
    other.clear(0, 0, 6, 1);
    other.drawPath(cached, VG.FILL_PATH);
    expect(other.toRgba()).toEqual(before);
  });

  test('an image takes the room of the shrunk copy of another', () => {
    const vg = openSmall();
    const large = vg.createImage(VG.sRGBA_8888, 4096, 4096, VG.IMAGE_QUALITY_BETTER);
    vg.setfv(VG.CLEAR_COLOR, [0, 0, 0, 1]);
    vg.clearImage(large, 0, 0, 12, 12);
    vg.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_BETTER);
    vg.seti(VG.BLEND_MODE, VG.BLEND_SRC);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.scale(1 / 4, 1 / 4);
    vg.drawImage(large);
    const before = vg.toRgba();
    const relent = exhaustMemory();
    expect(() => newImage(vg, 1100)).toThrow(outOfMemory);
    newImage(vg, 1000);
    relent();
    vg.clear(0, 0, 6, 1);
    vg.drawImage(large);
    expect(vg.toRgba()).toEqual(before);
  });
});

test('shapes, gradients and batches may lie above 2 GiB, where a signed address is negative', () => {
  const expected = render(randomScene(5));
  const start = system.take(2 ** 31)!;
  onTestFinished(() => system.giveBack(start, 2 ** 31));
  const free = system.freeBytes;
  expect(largestDifference(render(randomScene(5)), expected)).toBe(0);
  expect(system.freeBytes).toBe(free);
});

test('tiny dashes on a huge path are drawn as a tint', () => {
  const vg = openSmall();
  vg.setfv(VG.STROKE_DASH_PATTERN, [1e-9, 1e-9]);
  vg.drawPath(polygon(vg, [-1e30, 0.5, 4, 0.5, 4, 1e30]), VG.STROKE_PATH);
  expect(picture(vg)).toBe('+++++.');
});

test('a stroke with too many dashes in reach is refused, and earlier draws are kept', () => {
  const vg = openSmall();
  fillColumns(vg, 0, 1);
  vg.setfv(VG.STROKE_DASH_PATTERN, [1e-9, 1e-9]);
  vg.setf(VG.STROKE_LINE_WIDTH, 1e9);
  expect(() => vg.drawPath(polygon(vg, [-1e30, 0, 1e30, 1, 3, 0]), VG.STROKE_PATH)).toThrow(outOfMemory);
  fillColumns(vg, 5, 1);
  expect(picture(vg)).toBe('#....#');
});

test('a path that keeps doubling is refused at its limit, and stays as it was', () => {
  const vg = openSmall();
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  vg.appendPathData(path, [VG.CLOSE_PATH], []);
  for (let i = 0; i < 23; i++) vg.appendPath(path, path);
  expect(() => vg.appendPath(path, path)).toThrow(outOfMemory);
  expect(() => vg.transformPath(path, path)).toThrow(outOfMemory);
  expect(() => vg.interpolatePath(path, path, path, 0)).toThrow(outOfMemory);
  expect(() => vg.appendPathData(path, [VG.CLOSE_PATH], [])).toThrow(outOfMemory);
  expect(vg.getParameteri(path, VG.PATH_NUM_SEGMENTS)).toBe(2 ** 23);
});

test('a batch that the LMB is too small for is never dropped in silence', () => {
  const outcomes = new Set<string>();
  for (let lmbVectors = 1200; lmbVectors <= 2048; lmbVectors += 48) {
    try {
      const vg = openSmall({ machine: { ...MACHINES.paper, lmbVectors } });
      vg.seti(VG.BLEND_MODE, VG.BLEND_HUE_QVG);
      fillColumns(vg, 0, 1);
      vg.seti(VG.BLEND_MODE, VG.BLEND_SRC_OVER);
      vg.seti(VG.RENDERING_QUALITY, VG.RENDERING_QUALITY_NONANTIALIASED);
      fillColumns(vg, 2, 1);
      outcomes.add(picture(vg));
    } catch (error) {
      outcomes.add(String(error).replace(/.*LMB.* too small.*/, 'refused'));
    }
  }
  expect([...outcomes]).toEqual(['refused', '#.#...']);
});

test('a million paths can live at once, and all be drawn', () => {
  const vg = openSmall({ width: 1000, height: 1000 });
  for (let i = 0; i < 1e6; i++) vg.drawPath(rectangle(vg, i % 1000, Math.floor(i / 1000), 1, 1), VG.FILL_PATH);
  expect(vg.toRgba().every((value, i) => value === (i % 4 === 3 ? 255 : 0))).toBe(true);
});

test('a path of a million segments is filled and stroked', () => {
  const vg = openSmall({ width: 8 });
  const path = zigzag(vg, 1e6, 4);
  vg.drawPath(path, VG.FILL_PATH);
  expect(picture(vg)).toBe('++++....');
  vg.setf(VG.STROKE_LINE_WIDTH, 2);
  vg.seti(VG.STROKE_JOIN_STYLE, VG.JOIN_BEVEL);
  vg.drawPath(path, VG.STROKE_PATH);
  expect(picture(vg)).toBe('#####...');
});

test.each<[string, number, (vg: Context, i: number) => void]>([
  ['paths', 100_000, (vg) => fillColumns(vg)],
  ['paths out of sight', 50_000, (vg) => fillColumns(vg, 100)],
  ['images', 1500, (vg) => vg.destroyImage(newImage(vg, 256))],
  ['surfaces', 1500, (vg) => vg.destroySurfaceQVG(vg.createSurfaceQVG(VG.sRGBA_8888, 256, 256, true))],
  [
    'mask layers',
    1000,
    (vg) => {
      const layer = vg.createMaskLayer(512, 512);
      vg.fillMaskLayer(layer, 0, 0, 1, 1, 0.5);
      vg.destroyMaskLayer(layer);
    },
  ],
  [
    'gradients',
    50_000,
    (vg) => {
      const paint = vg.createPaint();
      vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
      vg.setPaint(paint, VG.FILL_PATH);
      vg.destroyPaint(paint);
      fillColumns(vg);
    },
  ],
  [
    'scissors',
    50_000,
    (vg, i) => {
      vg.seti(VG.SCISSORING, VG.TRUE);
      vg.setiv(VG.SCISSOR_RECTS, [0, 0, 1, 1, 2 + (i % 2), 0, 1, 1]);
      fillColumns(vg);
    },
  ],
])('making and destroying %s without a flush takes no more memory as it goes on', (_, count, cycle) => {
  const vg = openSmall();
  const leastFree = () => {
    let least = Infinity;
    for (let i = 0; i < count; i++) {
      cycle(vg, i);
      if (i % 16 === 0) least = Math.min(least, system.freeBytes);
    }
    return least;
  };
  const [first, second] = [leastFree(), leastFree()];
  expect(first - second).toBeLessThan(MIB / 2);
});
