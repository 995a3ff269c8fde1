import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { DeviceFault, OutOfDeviceMemory } from '../../src/gpgpu-sim/errors.js';
import { VG } from '../../src/vg-api/constants.js';
import { openContext } from '../../src/vg-api/open-context.js';
import { expectError, newPath, recordedContext, RecordingRenderer } from './recording-renderer.js';

test.each([
  [{ width: 0 }, /^width must be a whole number from 1 to 16384, not 0/],
  [{ height: 1.5 }, /^height/],
  [{ width: 20_000 }, /^width/],
  [{ format: 15 }, /^format/],
  [{ region: { x: 6, y: 0, width: 3, height: 1 } }, /^region.width .* to 2, not 3/],
  [{ region: { x: 0, y: -1, width: 1, height: 1 } }, /^region.y/],
  [{ errors: 'ignore' }, /^errors must be 'throw' or 'record'/],
  [{ tolerance: 0 }, /^tolerance/],
  [{ tolerance: NaN }, /^tolerance/],
  [{ coverageMix: 'srgb' }, /^coverageMix/],
])('the options %j are refused', (options, message) => {
  expect(() => recordedContext(options as never)).toThrow(RangeError);
  expect(() => recordedContext(options as never)).toThrow(message);
});

test('options reach the renderer', () => {
  const { draw } = recordedContext({ tolerance: 0.01, coverageMix: 'linear' });
  expect(draw).toMatchObject({ tolerance: 0.01, coverageMix: 'linear' });
  expect(draw.surface.format.code).toBe(VG.sRGBA_8888_PRE);
});

test('an error names the call, the argument and the rule', () => {
  const { vg } = recordedContext();
  expect(() => vg.clear(0, 0, -3, 1)).toThrow('clear: width must be at least 1, not -3 (VG_ILLEGAL_ARGUMENT_ERROR)');
  expect(vg.getError()).toBe(VG.NO_ERROR);
});

test('when errors are recorded, the oldest sticks until it is read', () => {
  const { vg, renderer } = recordedContext({ errors: 'record' });
  vg.drawPath(VG.INVALID_HANDLE, VG.FILL_PATH);
  expect(vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 0, 0, 0, 0, 0)).toBe(VG.INVALID_HANDLE);
  expect(vg.getfv(0 as never)).toEqual([]);
  expect([vg.getError(), vg.getError()]).toEqual([VG.BAD_HANDLE_ERROR, VG.NO_ERROR]);
  expect(renderer.calls).toEqual([]);
});

test('a full device is an OpenVG error, and a fault is not', () => {
  const { vg, renderer } = recordedContext({ errors: 'record' });
  renderer.failure = new OutOfDeviceMemory('no room');
  vg.flush();
  expect(vg.getError()).toBe(VG.OUT_OF_MEMORY_ERROR);
  renderer.failure = new OutOfDeviceMemory('no room');
  expect(() => vg.toRgba()).toThrow('toRgba: no room (VG_OUT_OF_MEMORY_ERROR)');
  renderer.failure = new DeviceFault('trap');
  expect(() => vg.finish()).toThrow(DeviceFault);
});

test('a surface that does not fit leaves nothing open', () => {
  const renderer = new RecordingRenderer();
  renderer.failure = new OutOfDeviceMemory('no room');
  expect(() => openContext({ width: 1, height: 1 }, () => renderer)).toThrow(/createContext.*OUT_OF_MEMORY/);
  expect(renderer.calls).toEqual(['close']);
});

test('a context closes once, and then refuses calls', () => {
  const { vg, renderer } = recordedContext({ errors: 'record' });
  vg.close();
  vg.close();
  expect(renderer.calls).toEqual(['close']);
  expect(() => newPath(vg)).toThrow('createPath: the context is closed');
  expect(() => vg.toPng()).toThrow('toPng: the context is closed');
});

test('a context that is collected gives its memory back', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const renderer = (() => recordedContext().renderer)();
  for (let tries = 0; tries < 100 && renderer.calls.length === 0; tries++) {
    collect();
    await setTimeout(1);
  }
  expect(renderer.calls).toEqual(['close']);
});

test('toRgba reads the region, top row first', () => {
  const region = { x: 2, y: 1, width: 3, height: 2 };
  const { vg, renderer } = recordedContext({ region });
  expect(vg.toRgba()).toHaveLength(24);
  expect(renderer.area).toEqual(region);
  expect(renderer.pixels).toMatchObject({ offset: 12, stride: -12, format: { code: VG.sABGR_8888 } });
});

test('readPixels keeps every row inside the array', () => {
  const { vg, renderer } = recordedContext();
  vg.readPixels(new Uint16Array(2), 0, VG.sRGB_565, 0, 0, 2, 4);
  expect(renderer.pixels.bytes).toHaveLength(4);
  for (const stride of [8, -8]) {
    vg.readPixels(new Uint8Array(12), stride, VG.sRGB_565, 0, 0, 2, 2);
    expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'data', () =>
      vg.readPixels(new Uint8Array(11), stride, VG.sRGB_565, 0, 0, 2, 2),
    );
  }
  expectError(VG.UNSUPPORTED_IMAGE_FORMAT_ERROR, 'dataFormat', () =>
    vg.readPixels(new Uint8Array(4), 4, 99 as never, 0, 0, 1, 1),
  );
});

test('the implementation describes itself', () => {
  const { vg } = recordedContext();
  expect([vg.getString(VG.VERSION), vg.getString(0 as never)]).toEqual(['1.1', null]);
  expect(vg.hardwareQuery(VG.IMAGE_FORMAT_QUERY, VG.A_4)).toBe(VG.HARDWARE_ACCELERATED);
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'setting', () => vg.hardwareQuery(VG.PATH_DATATYPE_QUERY, VG.A_4));
});

test('a constant or a handle of the wrong type does not compile', () => {
  const { vg } = recordedContext();
  // @ts-expect-error A cap is not a fill rule.
  expect(() => vg.seti(VG.FILL_RULE, VG.CAP_ROUND)).toThrow('must be one of EVEN_ODD, NON_ZERO');
  // @ts-expect-error A paint is not a path.
  expect(() => vg.drawPath(vg.createPaint(), VG.FILL_PATH)).toThrow('must be a live path');
  // @ts-expect-error A format is not a datatype.
  expect(() => newPath(vg, VG.sL_8)).toThrow('datatype');
  // @ts-expect-error A capability is not a paint mode.
  expect(() => vg.drawPath(newPath(vg), VG.PATH_CAPABILITY_MODIFY)).toThrow('paintModes');
});
