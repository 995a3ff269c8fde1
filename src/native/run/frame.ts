// A program's frame, while it is being shown.

import type { RgbaImage } from '../../codec/rgba-image.js';
import type { FrameTimes } from '../../remote/server/frame.js';
import { VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';

export interface ProgramFrame {
  readonly vg: Context;
  /** Its alpha is to be ignored, as most Raspberry Pi programs ask of dispmanx. */
  readonly isOpaque: boolean;
  readonly times: FrameTimes;
}

/** Somewhere that frames go. */
export type Output = (frame: ProgramFrame) => void;

export function imageOf({ vg, isOpaque }: ProgramFrame): RgbaImage {
  const { width, height } = vg;
  const data = new Uint8Array(4 * width * height);
  vg.readPixels(data, -4 * width, isOpaque ? VG.sXBGR_8888 : VG.sABGR_8888, 0, 0, width, height);
  return { width, height, data };
}
