// Shows frames on a Linux framebuffer, or in a file with the same layout: rows from the top, in XRGB 8888 or RGB 565.

import { existsSync, openSync, readFileSync, realpathSync, statSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import { VG } from '../../vg-api/constants.js';
import { createContext } from '../../vg-api/create-context.js';
import type { Output } from './frame.js';

export interface FramebufferMode {
  readonly width: number;
  readonly height: number;
  readonly bitsPerPixel: number;
  /** Bytes from one row to the next. */
  readonly stride: number;
}

/** What the kernel says of a device. Undefined for a file. */
export function modeOfDevice(device: string, classFolder = '/sys/class/graphics'): FramebufferMode | undefined {
  const folder = join(classFolder, basename(realpathSync(device)));
  if (!existsSync(join(folder, 'stride'))) {
    if (statSync(device).isFile()) return undefined;
    throw new Error('it is neither a framebuffer nor a file');
  }
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  // The virtual size may hold a second page.
  const [, width, height] = /:(\d+)x(\d+)/.exec(read('modes')) ?? ['', ...read('virtual_size').split(',')];
  return { width: +width, height: +height, bitsPerPixel: +read('bits_per_pixel'), stride: +read('stride') };
}

/** Returns what shows a frame. Premultiplied colour is the frame over black. */
export function openFramebuffer(device: string, mode: FramebufferMode): Output {
  const { height, bitsPerPixel, stride } = mode;
  if (bitsPerPixel !== 16 && bitsPerPixel !== 32) throw new Error(`it has ${bitsPerPixel} bits a pixel, not 16 or 32`);
  const descriptor = openSync(device, 'r+');
  const page = new Uint8Array(stride * height);
  const read = bitsPerPixel === 32 ? readWide(page, mode) : readNarrow(page, mode);
  return (frame) => {
    read(frame);
    writeSync(descriptor, page, 0, page.length, 0);
  };
}

function readWide(to: Uint8Array, { width, height, stride }: FramebufferMode): Output {
  return ({ vg, isOpaque }) =>
    vg.readPixels(to, -stride, isOpaque ? VG.sXRGB_8888 : VG.sARGB_8888_PRE, 0, 0, width, height);
}

/** Read directly as 565, a translucent pixel would come out at its full strength. */
function readNarrow(to: Uint8Array, mode: FramebufferMode): Output {
  const { width, height, stride } = mode;
  const wide = new Uint8Array(4 * width * height);
  const read = readWide(wide, { ...mode, stride: 4 * width });
  const narrow = createContext({ width, height, format: VG.sRGB_565 });
  return (frame) => {
    read(frame);
    narrow.writePixels(wide, -4 * width, VG.sXRGB_8888, 0, 0, width, height);
    narrow.readPixels(to, -stride, VG.sRGB_565, 0, 0, width, height);
  };
}
