/** A PNG, JPEG, GIF or WebP file in, RGBA in sRGB out. The bytes tell the format, and only its decoder is loaded. */
import { imageMeta } from 'image-meta';
import type { GifReader } from 'omggif';
import type { Decode, RgbaImage } from './rgba-image.js';

export interface EncodedImage {
  /** As the header claims it, which can be checked before any memory is spent on the pixels. */
  readonly width: number;
  readonly height: number;
  decode(): RgbaImage;
}

const DECODERS = new Map<string | undefined, () => Promise<Decode>>([
  ['png', async () => (await import('./linked-png.js')).loadLinkedPngDecoder()],
  ['jpg', async () => (await import('./linked-jpeg.js')).loadLinkedJpegDecoder()],
  ['webp', async () => (await import('./linked-webp.js')).loadLinkedWebpDecoder()],
  ['gif', loadGifDecoder],
]);

/** By image-meta's names for them. */
const OTHER_FORMATS: Partial<Record<string, string>> = {
  avif: 'AVIF',
  bmp: 'BMP',
  cur: 'CUR',
  dds: 'DDS',
  heic: 'HEIC',
  icns: 'ICNS',
  ico: 'ICO',
  j2c: 'JPEG 2000',
  jp2: 'JPEG 2000',
  jxl: 'JPEG XL',
  ktx: 'KTX',
  pnm: 'Netpbm',
  psd: 'Photoshop',
  tga: 'TGA',
  tiff: 'TIFF',
};

export async function openImage(bytes: Uint8Array): Promise<EncodedImage> {
  const { type, width = 0, height = 0 } = headerOf(bytes);
  const decode = await DECODERS.get(type)?.();
  if (decode === undefined) throw new Error(refusalOf(type));
  return { width, height, decode: () => decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)) };
}

function refusalOf(type = ''): string {
  const format = OTHER_FORMATS[type];
  return format === undefined
    ? 'it is not a sound PNG, JPEG, GIF or WebP file'
    : `its format is ${format}, but only PNG, JPEG, GIF and WebP can be decoded`;
}

function headerOf(bytes: Uint8Array): Partial<ReturnType<typeof imageMeta>> {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}

async function loadGifDecoder(): Promise<Decode> {
  const { GifReader } = await import('omggif');
  return (bytes) => firstFrameOf(new GifReader(bytes));
}

function firstFrameOf(reader: GifReader): RgbaImage {
  const { width, height } = reader;
  const frame = reader.frameInfo(0);
  if (frame.width * frame.height > width * height) throw new Error('the GIF file is damaged');
  const data = new Uint8Array(4 * width * height);
  reader.decodeAndBlitFrameRGBA(0, data);
  return { width, height, data };
}
