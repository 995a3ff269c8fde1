import { expect, test } from 'vitest';
import { type Context, createContext, VG, vgu } from '../../src/index.js';
import {
  deviceBytes,
  fillColumns,
  openSmall,
  picture,
  polygon,
  rectangle,
  useColour,
} from '../support/small-scenes.js';
import { expectError } from './recording-renderer.js';

const newImage = (vg: Context, width = 3, height = 1) =>
  vg.createImage(VG.sRGBA_8888_PRE, width, height, VG.IMAGE_QUALITY_FASTER);

test('drawing goes to the target, and the own surface is kept', () => {
  const vg = openSmall();
  const image = newImage(vg);
  fillColumns(vg, 0, 1);
  vg.setTargetQVG(image);
  fillColumns(vg, 1, 9);
  expect([vg.width, picture(vg)]).toEqual([3, '.##']);
  vg.setTargetQVG(VG.INVALID_HANDLE);
  vg.setPixels(2, 0, image, 0, 0, 3, 1);
  expect(picture(vg)).toBe('#..##.');
});

test('an image can stand for a region of a larger surface', () => {
  const vg = openSmall();
  const image = newImage(vg);
  expect(() => vg.setTargetRegionQVG(image, 4, 0, 99, 1)).toThrow('multiple of 8');
  expect(() => vg.setTargetRegionQVG(image, 16, 0, 18, 1)).toThrow("within the surface's 0 to 18");
  vg.setTargetQVG(image);
  vg.setTargetRegionQVG(image, 16, 0, 20_000, 1);
  fillColumns(vg, 17, 99);
  expect([vg.width, vg.region.x]).toEqual([20_000, 16]);
  expect(() => vg.drawImage(image)).toThrow('is being drawn into');
  vg.setTargetQVG(VG.INVALID_HANDLE);
  vg.drawImage(image);
  expect(picture(vg)).toBe('.##...');
});

test.each([VG.sRGBA_8888_PRE, VG.sRGB_565])('an image of format %i is drawn into as a surface is', (format) => {
  const vg = openSmall({ width: 21, height: 13, format });
  const draw = () => {
    for (const colour of [0x2080c0c0, 0xf0501070]) {
      useColour(vg, colour);
      vg.drawPath(polygon(vg, [-3, 1, 30, 4.5, 8, 19]), VG.FILL_PATH);
    }
    return vg.toRgba();
  };
  const expected = draw();
  vg.setTargetQVG(vg.createImage(format, 21, 13, VG.IMAGE_QUALITY_FASTER));
  expect(draw()).toEqual(expected);
});

test('a target image can only be queried or destroyed', () => {
  const vg = openSmall();
  const other = openSmall({ share: vg });
  const image = newImage(vg);
  vg.setTargetQVG(image);
  vg.setTargetQVG(image);
  expectError(VG.IMAGE_IN_USE_ERROR, 'image', () => vg.drawImage(image));
  expectError(VG.IMAGE_IN_USE_ERROR, 'parent', () => other.childImage(image, 0, 0, 1, 1));
  expectError(VG.IMAGE_IN_USE_ERROR, 'target', () => other.setTargetQVG(image));
  expect(vg.getParameteri(image, VG.IMAGE_WIDTH)).toBe(3);
  vg.destroyImage(image);
  fillColumns(vg, 0, 2);
  expect(picture(vg)).toBe('##.');
});

test('an image with relatives, or that is a pattern, cannot be a target until that ends', () => {
  const vg = openSmall();
  const image = newImage(vg);
  const child = vg.childImage(image, 0, 0, 1, 1);
  const paint = vg.createPaint();
  expectError(VG.IMAGE_IN_USE_ERROR, 'target', () => vg.setTargetQVG(child));
  expectError(VG.IMAGE_IN_USE_ERROR, 'target', () => vg.setTargetQVG(image));
  vg.destroyImage(child);
  vg.paintPattern(paint, image);
  expectError(VG.IMAGE_IN_USE_ERROR, 'target', () => vg.setTargetQVG(image));
  expectError(VG.BAD_HANDLE_ERROR, 'target', () => vg.setTargetQVG(paint as never));
  vg.destroyPaint(paint);
  vg.setTargetQVG(image);
  expect(vg.width).toBe(3);
});

test('a surface outlives the context that made it, and its own handle', () => {
  const first = openSmall();
  const second = openSmall({ share: first });
  const surface = first.createSurfaceQVG(VG.sRGBA_8888_PRE, 4, 1, false);
  first.setTargetQVG(surface);
  fillColumns(first, 0, 1);
  first.close();
  second.setTargetQVG(surface);
  second.destroySurfaceQVG(surface);
  fillColumns(second, 3, 1);
  expect(picture(second)).toBe('#..#');
});

test('resizing keeps the lower left corner, for every context that draws there', () => {
  const vg = openSmall({ width: 2, height: 2 });
  fillColumns(vg);
  vg.resizeSurfaceQVG(VG.INVALID_HANDLE, 3, 1);
  vg.setContextQVG(vg.createContextQVG());
  vg.resizeSurfaceQVG(VG.INVALID_HANDLE, 3, 2);
  vg.setContextQVG(VG.INVALID_HANDLE);
  expect(picture(vg)).toBe('... ##.');
});

test('impossible surfaces are refused', () => {
  const vg = openSmall({ region: { x: 1, y: 0, width: 2, height: 1 } });
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'surface', () => vg.resizeSurfaceQVG(VG.INVALID_HANDLE, 3, 3));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'height', () => vg.createSurfaceQVG(VG.sL_8, 1, 16_385, true));
  expectError(VG.UNSUPPORTED_IMAGE_FORMAT_ERROR, 'format', () => vg.createSurfaceQVG(99 as never, 1, 1, true));
});

test('contexts share objects, but not state', () => {
  const first = openSmall();
  const second = openSmall({ share: first, width: 3 });
  const path = rectangle(first, 0, 0, 1, 1);
  first.translate(4, 0);
  first.drawPath(path, VG.FILL_PATH);
  second.drawPath(path, VG.FILL_PATH);
  expect([picture(first), picture(second)]).toEqual(['....#.', '#..']);
  expect(() => createContext({ width: 1, height: 1, share: first, cores: 2 })).toThrow(/^cores cannot be given/);
  first.close();
  expect(() => createContext({ width: 1, height: 1, share: first })).toThrow('share must be an open context');
});

test('setContextQVG switches state and errors, and keeps a destroyed context while it is current', () => {
  const vg = openSmall({ errors: 'record' });
  const context = vg.createContextQVG();
  vg.translate(4, 0);
  vg.clear(0, 0, 0, 0);
  vg.setContextQVG(context);
  vg.destroyContextQVG(context);
  fillColumns(vg, 0, 1);
  expect(vg.getError()).toBe(VG.NO_ERROR);
  vg.setContextQVG(VG.INVALID_HANDLE);
  fillColumns(vg, 0, 1);
  expect([picture(vg), vg.getError()]).toEqual(['#...#.', VG.ILLEGAL_ARGUMENT_ERROR]);
});

test('closing one context of a group frees what only it held', () => {
  const vg = openSmall();
  const before = deviceBytes(vg);
  const other = openSmall({ share: vg, width: 300, height: 200 });
  const image = newImage(other, 100, 100);
  const context = other.createContextQVG();
  other.setContextQVG(context);
  other.destroyContextQVG(context);
  other.setTargetQVG(image);
  other.destroyImage(image);
  fillColumns(other);
  expect(deviceBytes(vg)).toBeGreaterThan(before + 4 * 300 * 200);
  other.close();
  expect(deviceBytes(vg)).toBe(before);
});

test.each([
  { name: 'sBW_1_QVG', level: 255 },
  { name: 'BW_1', level: 0 },
] as const)('a $name surface turns 60% sRGB grey to $level', ({ name, level }) => {
  const vg = createContext({ width: 1, height: 1 });
  vg.setTargetQVG(vg.createSurfaceQVG(VG[name], 1, 1, false));
  vg.setfv(VG.CLEAR_COLOR, [0.6, 0.6, 0.6, 1]);
  vg.clear(0, 0, 1, 1);
  expect([...vg.toRgba()]).toEqual([level, level, level, 255]);
  vg.close();
});

// Half way up sRGB is 21% of white's light.
test.each([
  { name: 'sBW_1_QVG', levels: [0, 255, 255] },
  { name: 'BW_1', levels: [0, 0, 255] },
] as const)('a $name surface mixes white edges into black in linear light', ({ name, levels }) => {
  const vg = createContext({ width: 1, height: 1 });
  vg.setTargetQVG(vg.createSurfaceQVG(VG[name], 3, 1, false));
  const slivers = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  [1 / 8, 3 / 8, 5 / 8].forEach((coverage, x) => vgu.rect(vg, slivers, x, 0, 1, coverage));
  const white = vg.createPaint();
  vg.setColor(white, 0xffffffff);
  vg.setPaint(white, VG.FILL_PATH);
  vg.drawPath(slivers, VG.FILL_PATH);
  expect([...vg.toRgba()]).toEqual(levels.flatMap((level) => [level, level, level, 255]));
  vg.close();
});
