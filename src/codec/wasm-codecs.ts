/** JPEG and WebP decoding, on jSquash's WebAssembly builds of MozJPEG and libwebp. Each loads on first use. */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { RgbaImage } from './rgba-image.js';

type Decode = (bytes: Uint8Array) => Promise<RgbaImage>;

interface Codec {
  init(options: object): Promise<void>;
  default(file: ArrayBuffer, options: { preserveOrientation: boolean }): Promise<ImageData>;
}

function onDemand(format: string, load: () => Promise<Codec>, binary: string): Decode {
  let started: Promise<Codec> | undefined;
  const start = async (): Promise<Codec> => {
    // Left to itself, a codec would fetch its binary, and print its complaints.
    const [codec, wasmBinary] = await Promise.all([load(), readFile(createRequire(import.meta.url).resolve(binary))]);
    await codec.init({ wasmBinary, printErr: () => undefined });
    return codec;
  };
  return async (bytes) => {
    const codec = await (started ??= start());
    const { exitCode } = process;
    try {
      const { width, height, data } = await codec.default(new Uint8Array(bytes).buffer, { preserveOrientation: true });
      return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
    } catch (cause) {
      // The C code gives up by calling exit(), which leaves its instance unusable.
      started = undefined;
      process.exitCode = exitCode;
      throw new Error(`the ${format} file is damaged, or of a kind that cannot be decoded`, { cause });
    }
  };
}

/** Turns the picture upright, as its Exif data asks. */
export const decodeJpeg = onDemand(
  'JPEG',
  () => import('@jsquash/jpeg/decode.js'),
  '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
);

export const decodeWebp = onDemand(
  'WebP',
  () => import('@jsquash/webp/decode.js'),
  '@jsquash/webp/codec/dec/webp_dec.wasm',
);
