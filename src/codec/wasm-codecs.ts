/** JPEG and WebP decoding, on jSquash's WebAssembly builds of MozJPEG and libwebp. Each loads on first use. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Decode } from './rgba-image.js';

interface Codec {
  decode(file: Uint8Array, upright?: boolean): ImageData | null;
}

interface Format {
  readonly name: string;
  /** Emscripten's module, whose default export starts a codec. */
  load(): Promise<unknown>;
  readonly binary: string;
  decode(codec: Codec, file: Uint8Array): ImageData | null;
}

type Factory = (settings: object) => Promise<unknown>;

/**
 * Conversion cannot wait, as jSquash's own `decode` would have it do. Given an instance at once, Emscripten's factory has
 * made its argument into the codec when it returns. Nothing promises that, so the package pins the tested versions.
 */
function start(factory: Factory, module: WebAssembly.Module): Codec {
  const settings = {
    printErr: () => undefined,
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
  };
  // A failure leaves no `decode`, and so is thrown below.
  factory(settings).catch(() => undefined);
  if (!('decode' in settings)) throw new Error('there is no memory to start its decoder');
  return settings as Codec;
}

async function decoderOf(format: Format): Promise<Decode> {
  const { default: factory } = (await format.load()) as { default: Factory };
  let module: WebAssembly.Module | undefined;
  let codec: Codec | undefined;
  return (file) => {
    module ??= new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(format.binary)));
    codec ??= start(factory, module);
    const { exitCode } = process;
    try {
      const image = format.decode(codec, file);
      if (image === null) throw new Error('the decoder gave no picture');
      const { width, height, data } = image;
      return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
    } catch (cause) {
      // The C code gives up by calling exit(), which leaves its instance unusable.
      codec = undefined;
      process.exitCode = exitCode;
      throw new Error(`the ${format.name} file is damaged, or of a kind that cannot be decoded`, { cause });
    }
  };
}

function onDemand(format: Format): () => Promise<Decode> {
  let decoder: Promise<Decode> | undefined;
  return () => (decoder ??= decoderOf(format));
}

export const loadJpegDecoder = onDemand({
  name: 'JPEG',
  load: () => import('@jsquash/jpeg/codec/dec/mozjpeg_dec.js'),
  binary: '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  // Upright, as its Exif data asks.
  decode: (codec, file) => codec.decode(file, true),
});

export const loadWebpDecoder = onDemand({
  name: 'WebP',
  load: () => import('@jsquash/webp/codec/dec/webp_dec.js'),
  binary: '@jsquash/webp/codec/dec/webp_dec.wasm',
  decode: (codec, file) => codec.decode(file),
});
