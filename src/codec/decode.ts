/** A PNG, JPEG, GIF or WebP file in, RGBA out. The bytes tell the format, and only its decoder is loaded. */
import { imageMeta } from 'image-meta';
import type { RgbaImage } from './rgba-image.js';

type Decode = (bytes: Uint8Array) => Promise<RgbaImage>;

const DECODERS = new Map<string | undefined, Decode>([
  ['png', async (bytes) => (await import('./png-decode.js')).decodePng(bytes)],
  ['jpg', async (bytes) => (await import('./wasm-codecs.js')).decodeJpeg(bytes)],
  ['webp', async (bytes) => (await import('./wasm-codecs.js')).decodeWebp(bytes)],
  ['gif', decodeGif],
]);

/** `admit` sees the size that the header claims, and may throw, before any memory is spent on the pixels. */
export async function decodeImage(
  bytes: Uint8Array,
  admit: (width: number, height: number) => void,
): Promise<RgbaImage> {
  const { type, width = 0, height = 0 } = headerOf(bytes);
  const decode = DECODERS.get(type);
  if (decode === undefined) throw new Error('it is not a sound PNG, JPEG, GIF or WebP file');
  admit(width, height);
  return decode(bytes);
}

function headerOf(bytes: Uint8Array): Partial<ReturnType<typeof imageMeta>> {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}

/** The first frame. */
async function decodeGif(bytes: Uint8Array): Promise<RgbaImage> {
  const { GifReader } = await import('omggif');
  const reader = new GifReader(bytes);
  const { width, height } = reader;
  const frame = reader.frameInfo(0);
  if (frame.width * frame.height > width * height) throw new Error('the GIF file is damaged');
  const data = new Uint8Array(4 * width * height);
  reader.decodeAndBlitFrameRGBA(0, data);
  return { width, height, data };
}
