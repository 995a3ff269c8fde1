// A frame that the device fails to finish is reported, and leaves nothing behind that spoils the next.
import { expect, test } from 'vitest';
import { recordFault } from '../../src/gpgpu-sim/status-block.js';
import { Context } from '../../src/vg-api/context.js';
import { DeviceFault, VG } from '../../src/index.js';
import { openSmall, rectangle } from '../support/small-scenes.js';

/** A shrunk image and a gradient, each of which leaves something in a cache. */
function openScene() {
  const vg = openSmall({ width: 256, height: 256, hostThreads: 2 });
  const image = vg.createImage(VG.sRGBA_8888, 2048, 2048, VG.IMAGE_QUALITY_BETTER);
  vg.setfv(VG.CLEAR_COLOR, [0, 0.5, 1, 1]);
  vg.clearImage(image, 0, 0, 1000, 2048);
  vg.setfv(VG.CLEAR_COLOR, [1, 1, 1, 1]);
  vg.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_BETTER);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  vg.scale(1 / 8, 1 / 8);
  const [stripe, paint] = [rectangle(vg, 0, 100, 256, 50), vg.createPaint()];
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
  vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, [0, 0, 256, 0]);
  vg.setPaint(paint, VG.FILL_PATH);
  vg.finish();
  const record = () => {
    vg.clear(0, 0, 256, 256);
    vg.drawImage(image);
    vg.drawPath(stripe, VG.FILL_PATH);
  };
  const frame = () => (record(), Buffer.from(vg.toRgba()));
  return { vg, record, frame, gpu: Context.stateOf(vg).renderer.queue.gpu };
}

test('after a kernel traps, the next frame is right', () => {
  const { frame, gpu } = openScene();
  recordFault(gpu.memory, gpu.next.status, 'A kernel trapped');
  expect(frame).toThrow(DeviceFault);
  expect(frame().equals(openScene().frame())).toBe(true);
});

test('after a worker dies, the next frame is right', () => {
  const { vg, record, frame, gpu } = openScene();
  record();
  // This is a dying worker's last act.
  gpu.busyPool.queue.close();
  expect(() => vg.finish()).toThrow(DeviceFault);
  expect(frame().equals(openScene().frame())).toBe(true);
});
