/** Batches at their limits, and after a fault. */
import { describe, expect, test, vi } from 'vitest';
import { Device } from '../../src/gpgpu-sim/device.js';
import { createContext, DeviceFault, SCHEDULES, VG } from '../../src/index.js';
import {
  largestDifference,
  pixelsOf,
  type Point,
  polygonPath,
  rectangle,
  render,
  SIZE,
  tigerScene,
  usePaint,
} from '../support/scenes.js';

const alphasOf = (pixels: Uint8Array) => pixels.filter((_, i) => i % 4 === 3);

describe.each(SCHEDULES)('in the %s schedule', (schedule) => {
  test('a trap in any launch is a DeviceFault, and the next frame is right', () => {
    const expected = render(tigerScene, { schedule });
    const vg = createContext({ ...SIZE, schedule, hostThreads: 3 });
    const launch = vi.spyOn(Device.prototype, 'launch');
    tigerScene(vg);
    vg.finish();
    const kernels = new Set(launch.mock.calls.map(([kernel]) => kernel));
    launch.mockRestore();

    for (const broken of kernels) {
      const gpuLaunch = Reflect.get(Device.prototype, 'launch');
      // The arguments' first vector runs off the end of the address space.
      const spy = vi.spyOn(Device.prototype, 'launch').mockImplementation(function (
        this: Device,
        kernel,
        args,
        ...rest
      ) {
        gpuLaunch.call(this, kernel, kernel === broken ? 2 ** 32 - 2 : args, ...rest);
      });
      tigerScene(vg);
      expect(() => vg.finish(), broken).toThrow(DeviceFault);
      spy.mockRestore();
      tigerScene(vg);
      expect(largestDifference(pixelsOf(vg), expected), broken).toBe(0);
    }
    vg.close();
  });

  test('more draws than one batch holds are all drawn', () => {
    const [width, height] = [130, 130];
    const pixels = render(
      (vg) => {
        const dot = polygonPath(vg, [rectangle(0, 0, 1, 1)]);
        const paint = usePaint(vg);
        for (let i = 0; i < width * height; i++) {
          vg.setParameterfv(paint, VG.PAINT_COLOR, [1, 1, 1, (i % 251) / 255]);
          vg.loadMatrix([1, 0, 0, 0, 1, 0, i % width, Math.floor(i / width), 1]);
          vg.drawPath(dot, VG.FILL_PATH);
        }
      },
      { width, height, schedule },
    );
    expect(alphasOf(pixels).findIndex((alpha, i) => alpha !== i % 251)).toBe(-1);
  });

  test.each(['desktop', 'paper'] as const)('one path may wind 65,536 times: %s', (machine) => {
    // A 16-bit count of windings would wrap to zero.
    const turns = Array.from({ length: 65_536 }, () => rectangle(2, 3, 5, 6)).flat();
    const pixels = render(
      (vg) => {
        usePaint(vg);
        vg.seti(VG.FILL_RULE, VG.NON_ZERO);
        vg.drawPath(polygonPath(vg, [turns]), VG.FILL_PATH);
      },
      { width: 8, height: 8, schedule, machine },
    );
    const inside = (i: number) => i % 8 >= 2 && i % 8 < 5 && i >= 3 * 8 && i < 6 * 8;
    expect([...alphasOf(pixels)]).toEqual(Array.from({ length: 64 }, (_, i) => (inside(i) ? 255 : 0)));
  });

  test('the far corner of the largest surface is drawn as the near one', () => {
    const triangle: Point[] = [
      [-30, 2.25],
      [70, 9.5],
      [12.75, 60],
    ];
    const cornerAt = (offset: number) =>
      render(
        (vg) => {
          usePaint(vg);
          vg.translate(offset, offset);
          vg.drawPath(polygonPath(vg, [triangle]), VG.FILL_PATH);
        },
        { width: 65_000, height: 65_000, region: { x: offset, y: offset, width: 40, height: 40 }, schedule },
      );
    // Floats are 1/256 of a pixel apart there, which may move one sample of a pixel.
    expect(largestDifference(cornerAt(64_960), cornerAt(0))).toBeLessThanOrEqual(16);
    expect(Math.max(...cornerAt(64_960))).toBe(255);
  });
});
