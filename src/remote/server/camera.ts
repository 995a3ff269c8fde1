// Takes the picture on a surface for a viewer. It keeps its memory from frame to frame, and says how much that is.

import type { RgbaImage } from '../../codec/rgba-image.js';
import type { Rect } from '../../driver/renderer.js';
import { VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import { createContext } from '../../vg-api/create-context.js';
import { MIB } from './limits.js';

/** The largest screen. A picture with more pixels is reduced by a whole factor, since no browser would take it. */
const MOST_PIXELS = 7680 * 4320;
const REDUCED_BAND_ROWS = 32;
/** Enough for the bands of the widest surface, and for staging. */
const WORKING_MIB = 32;

export interface Shot extends RgbaImage {
  /** How many of the surface's pixels, across and down, make one of these. */
  readonly reduction: number;
}

export class Camera {
  private film = new Uint8Array();

  /** `willHold` is told of the camera's memory before that grows. */
  constructor(
    private readonly willHold: (mebibytes: number) => void,
    private readonly mostPixels = MOST_PIXELS,
  ) {}

  /** The pixels last until the next is taken. */
  take(vg: Context, area: Rect): Shot {
    const reduction = Math.ceil(Math.sqrt((area.width * area.height) / this.mostPixels));
    const [width, height] = [area.width, area.height].map((side) => Math.max(1, Math.floor(side / reduction)));
    const bytes = 4 * width * height;
    if (bytes > this.film.length) {
      this.willHold(Math.ceil(bytes / MIB) + WORKING_MIB);
      this.film = new Uint8Array(bytes);
    }
    const shot = { width, height, reduction, data: this.film.subarray(0, bytes) };
    if (reduction === 1) vg.readPixels(shot.data, -4 * width, VG.sABGR_8888, area.x, area.y, width, height);
    else reduce(vg, area, shot);
    return shot;
  }
}

/** A band at a time, on a context of its own, so that the client's state and handles are left alone. */
function reduce(vg: Context, area: Rect, { width, height, reduction, data }: Shot): void {
  const [bandWidth, bandRows] = [reduction * width, reduction * REDUCED_BAND_ROWS];
  const band = new Uint8Array(4 * bandWidth * bandRows);
  const lens = createContext({ width, height: REDUCED_BAND_ROWS, hostThreads: 1 });
  try {
    const image = lens.createImage(VG.sRGBA_8888_PRE, bandWidth, bandRows, VG.IMAGE_QUALITY_BETTER);
    lens.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_BETTER);
    lens.seti(VG.BLEND_MODE, VG.BLEND_SRC);
    lens.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    lens.scale(1 / reduction, 1 / reduction);
    for (let y = 0; y < height; y += REDUCED_BAND_ROWS) {
      const rows = Math.min(REDUCED_BAND_ROWS, height - y);
      vg.readPixels(
        band,
        4 * bandWidth,
        VG.sRGBA_8888_PRE,
        area.x,
        area.y + reduction * y,
        bandWidth,
        reduction * rows,
      );
      lens.imageSubData(image, band, 4 * bandWidth, VG.sRGBA_8888_PRE, 0, 0, bandWidth, reduction * rows);
      lens.drawImage(image);
      lens.readPixels(data.subarray(4 * width * (height - y - rows)), -4 * width, VG.sABGR_8888, 0, 0, width, rows);
    }
  } finally {
    lens.close();
  }
}
