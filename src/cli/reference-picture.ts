/** The picture that `accuracy` measures against when it is given none: the input, drawn far more finely. */
import type { RgbaImage } from '../codec/rgba-image.js';
import { MAX_SURFACE_SIDE } from '../driver/renderer.js';
import { shrinkInto } from '../report/studies/accuracy.js';
import { pictureOf } from './draw-once.js';
import type { FrameFlags, Source } from './frame.js';
import { eachWithProgress } from './progress.js';

const MAGNIFICATION = 4;
/** In magnified pixels. It is finer than the mask tables, so edges are plotted exactly. */
const TOLERANCE = 0.02;
/** It is drawn in squares of this many of the picture's pixels, which bounds its memory. */
const PIECE_SIDE = 1024;

export async function referencePicture(source: Source, flags: FrameFlags): Promise<RgbaImage> {
  const plain = await source.frame({ ...flags, quality: 'better' });
  // A recording's calls name pixels, so it cannot be magnified.
  if (source.isRecording) return pictureOf(plain, { tolerance: TOLERANCE / MAGNIFICATION });

  const { width, height } = plain.contextOptions;
  const factor = Math.min(MAGNIFICATION, Math.floor(MAX_SURFACE_SIDE / Math.max(width, height)));
  const frame = await source.frame({ ...flags, quality: 'better', schedule: 'resident', magnification: factor });
  const starts = (side: number): number[] =>
    Array.from({ length: Math.ceil(side / PIECE_SIDE) }, (_, i) => i * PIECE_SIDE);
  const pieces = starts(height).flatMap((top) => starts(width).map((left) => ({ left, top })));
  const image = { width, height, data: new Uint8Array(4 * width * height) };
  eachWithProgress('Reference', pieces, ({ left, top }) => {
    const columns = Math.min(PIECE_SIDE, width - left);
    const rows = Math.min(PIECE_SIDE, height - top);
    const region = {
      x: factor * left,
      y: factor * (height - top - rows),
      width: factor * columns,
      height: factor * rows,
    };
    shrinkInto(image, left, top, pictureOf(frame, { region, tolerance: TOLERANCE }), factor);
  });
  return image;
}
