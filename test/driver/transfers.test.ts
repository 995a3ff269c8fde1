import { describe, expect, test } from 'vitest';
import { storedColour } from '../../src/driver/colour.js';
import { CommandQueue } from '../../src/driver/memory/command-queue.js';
import { PIXEL_FORMATS, pixelFormat } from '../../src/driver/pixel-format.js';
import { kernelRuntime } from '../../src/driver/program.js';
import { copyRaster, fillRaster, readRaster, writeRaster } from '../../src/driver/images/transfers.js';
import { Device } from '../../src/gpgpu-sim/device.js';
import { MODEL_FORMATS, type ModelFormat, modelFormat, noise } from '../support/colour-model.js';

/** Half a level, and the error of the gamma polynomials. */
const ROUNDED = 0.502;

describe.each(['desktop', 'paper'] as const)('on the %s machine', (machine) => {
  const queue = new CommandQueue(new Device(kernelRuntime(), { machine, hostThreads: 1 }));
  const whole = (width: number, height: number) => ({ x: 0, y: 0, width, height });
  const host = (bytes: Uint8Array, code: number, stride = 0) => ({
    bytes,
    offset: 0,
    stride,
    format: pixelFormat(code)!,
  });

  function raster(code: number, width: number, height: number, packed565 = false) {
    const address = queue.gpu.system.allocateZeroed(4 * width * height);
    return { address, stride: 4 * width, width, height, format: pixelFormat(code)!, packed565 };
  }

  function worstError(from: ModelFormat, input: Uint8Array, to: ModelFormat, output: Uint8Array, count: number) {
    let worst = 0;
    for (let x = 0; x < count; x++) {
      const colour = to.converted(from.straight(from.wordAt(input, 0, x)), from.linear);
      worst = Math.max(worst, to.error(to.wordAt(output, 0, x), colour));
    }
    return worst;
  }

  test('every format converts to every other, rounded, on the way in and on the way out', () => {
    const width = machine === 'paper' ? 13 : 61;
    const area = whole(width, 1);
    expect(PIXEL_FORMATS.length).toBe(MODEL_FORMATS.length);
    for (const from of MODEL_FORMATS) {
      for (const to of MODEL_FORMATS) {
        const input = noise(4 * width, from.code * 256 + to.code);
        for (const via of [from, to]) {
          const pixels = raster(via.code, width, 1);
          const output = new Uint8Array(4 * width);
          writeRaster(queue, pixels, area, host(input, from.code), 0, 0);
          readRaster(queue, pixels, area, host(output, to.code), 0, 0);
          const error = worstError(from, input, to, output, width);
          expect(error, `${from.name} to ${to.name} by way of ${via.name}`).toBeLessThan(ROUNDED);
        }
      }
    }
  });

  test('every premultiplied colour is divided exactly, with halves rounding up', () => {
    const input = Uint8Array.from({ length: 4 << 16 }, (_, i) => (i % 4 === 0 ? i >> 10 : i >> 2));
    const output = new Uint8Array(input.length);
    const pixels = raster(2, 256, 256);
    writeRaster(queue, pixels, whole(256, 256), host(input, 2, 1024), 0, 0);
    readRaster(queue, pixels, whole(256, 256), host(output, 1, 1024), 0, 0);
    const expected = input.map((byte, i) =>
      i % 4 === 0 ? byte : Math.round((255 * Math.min(byte, i >> 10)) / (i >> 10)),
    );
    expect(Buffer.compare(output, expected)).toBe(0);
  });

  test('a read that starts and ends inside a byte keeps the other bits', () => {
    const pixels = raster(12, 11, 1);
    writeRaster(queue, pixels, whole(11, 1), host(Uint8Array.of(0b01010_111, 0b11_001100), 12), 3, 0);
    const output = Uint8Array.of(255, 255, 255);
    readRaster(queue, pixels, whole(11, 1), host(output, 12), 6, 0);
    expect([...output]).toEqual([0b10_111111, 0b01100_010, 0b1111111_0]);
  });

  test('a packed 565 raster is filled and read without touching its neighbours', () => {
    const pixels = raster(3, 13, 1, true);
    fillRaster(queue, pixels, { x: 1, y: 0, width: 11, height: 1 }, storedColour(pixels.format, 1, 0.5, 0, 1));
    const output = new Uint8Array(26);
    readRaster(queue, pixels, whole(13, 1), host(output, 3), 0, 0);
    expect([...new Uint16Array(output.buffer)]).toEqual([0, ...Array(11).fill(0xfc00), 0]);
  });

  test.each([
    [3, 2, 0, 0],
    [0, 0, 3, 2],
    [3, 0, 0, 0],
  ])(
    'an overlapping copy to (%i, %i) from (%i, %i), of several bands, reads before it writes',
    (x, y, fromX, fromY) => {
      const [side, width] = [500, 497];
      const input = noise(4 * side * side, 1);
      const pixels = raster(1, side, side);
      writeRaster(queue, pixels, whole(side, side), host(input, 1, 4 * side), 0, 0);
      copyRaster(queue, pixels, { x, y, width, height: width }, pixels, fromX, fromY);
      const output = new Uint8Array(input.length);
      readRaster(queue, pixels, whole(side, side), host(output, 1, 4 * side), 0, 0);
      const expected = input.slice();
      for (let row = 0; row < width; row++) {
        const from = 4 * ((fromY + row) * side + fromX);
        expected.set(input.subarray(from, from + 4 * width), 4 * ((y + row) * side + x));
      }
      expect(Buffer.compare(output, expected)).toBe(0);
    },
  );

  test('a stored colour is the nearest that its format holds', () => {
    for (const format of PIXEL_FORMATS) {
      const pixels = raster(format.code, 1, 1);
      const output = new Uint8Array(4);
      fillRaster(queue, pixels, whole(1, 1), storedColour(format, 0.9, 0.31, 0.02, 0.6));
      readRaster(queue, pixels, whole(1, 1), host(output, format.code), 0, 0);
      const model = modelFormat(format.code);
      expect(model.error(model.wordAt(output, 0, 0), model.converted([0.9, 0.31, 0.02, 0.6], false))).toBeLessThan(
        ROUNDED,
      );
    }
  });
});
