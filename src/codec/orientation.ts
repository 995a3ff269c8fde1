/** A picture and its Exif data in, the picture the right way up out. */
import type { RgbaImage } from './rgba-image.js';

const ORIENTATION_TAG = 0x112;
/** Byte offsets in an entry of a TIFF directory. */
const Entry = { tag: 0, value: 8, bytes: 12 } as const;

/** By orientation, the stored pixels that lie one to the right and one down in the upright picture. */
const STEPS: Partial<Record<number, readonly [rightX: number, rightY: number, downX: number, downY: number]>> = {
  2: [-1, 0, 0, 1],
  3: [-1, 0, 0, -1],
  4: [1, 0, 0, -1],
  5: [0, 1, 1, 0],
  6: [0, -1, 1, 0],
  7: [0, -1, -1, 0],
  8: [0, 1, -1, 0],
};

export function turnUpright(stored: RgbaImage, exif: Uint8Array): RgbaImage {
  const steps = STEPS[orientationOf(exif)];
  if (steps === undefined) return stored;
  const [rightX, rightY, downX, downY] = steps;
  const [width, height] = rightX === 0 ? [stored.height, stored.width] : [stored.width, stored.height];
  const [right, down] = [rightX + rightY * stored.width, downX + downY * stored.width];
  const corner = Math.max(0, -right * (width - 1)) + Math.max(0, -down * (height - 1));
  const source = new DataView(stored.data.buffer, stored.data.byteOffset);
  const target = new DataView(new ArrayBuffer(stored.data.length));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      target.setInt32(4 * (y * width + x), source.getInt32(4 * (corner + y * down + x * right), true), true);
    }
  }
  return { width, height, data: new Uint8Array(target.buffer) };
}

/** 1, which is upright, if the data is damaged or silent. */
function orientationOf(exif: Uint8Array): number {
  const view = new DataView(exif.buffer, exif.byteOffset, exif.length);
  const isLittleEndian = exif[0] === 'I'.charCodeAt(0);
  const shortAt = (at: number): number => view.getUint16(at, isLittleEndian);
  try {
    const directory = view.getUint32(4, isLittleEndian);
    for (let i = 0; i < shortAt(directory); i++) {
      const entry = directory + 2 + i * Entry.bytes;
      if (shortAt(entry + Entry.tag) === ORIENTATION_TAG) return shortAt(entry + Entry.value);
    }
    return 1;
  } catch {
    return 1;
  }
}
