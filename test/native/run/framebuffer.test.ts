import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createContext, VG } from '../../../src/index.js';
import { modeOfDevice, openFramebuffer } from '../../../src/native/run/framebuffer.js';
import { scratchFolder } from '../../scratch.js';

function fakeDevice(attributes: Record<string, string>) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'class/fb0'), { recursive: true });
  writeFileSync(join(folder, 'fb0'), '');
  for (const [name, text] of Object.entries(attributes)) writeFileSync(join(folder, 'class/fb0', name), `${text}\n`);
  return [join(folder, 'fb0'), join(folder, 'class')] as const;
}

test.each([
  { modes: 'U:800x480p-0', height: 480 },
  { modes: '', height: 960 },
])("a device's mode comes from the kernel, whose list is '$modes'", ({ modes, height }) => {
  const device = fakeDevice({ modes, virtual_size: '800,960', bits_per_pixel: '16', stride: '1664' });
  expect(modeOfDevice(...device)).toEqual({ width: 800, height, bitsPerPixel: 16, stride: 1664 });
});

test.each([
  { bitsPerPixel: 32, row: [0, 0, 51, 51, 0, 0, 0, 0] },
  { bitsPerPixel: 16, row: [0, 6 << 3, 0, 0, 0, 0, 0, 0] },
])('padded rows of $bitsPerPixel bits show a translucent frame over black, top first', ({ bitsPerPixel, row }) => {
  const [file] = fakeDevice({});
  const vg = createContext({ width: 1, height: 2 });
  vg.setfv(VG.CLEAR_COLOR, [1, 0, 0, 0.2]);
  vg.clear(0, 1, 1, 1);
  openFramebuffer(file, { width: 1, height: 2, bitsPerPixel, stride: 8 })({ vg, isOpaque: false });
  expect([...readFileSync(file)]).toEqual([...row, ...new Array(8).fill(0)]);
});
