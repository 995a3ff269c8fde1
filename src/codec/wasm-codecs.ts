/** JPEG and WebP decoding, on jSquash's WebAssembly builds of MozJPEG and libwebp. Each loads on first use. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Decode } from './rgba-image.js';

interface Codec {
  decode(file: Uint8Array, ...options: boolean[]): ImageData | null;
}

/** Emscripten's. Given an instance at once, it has made its argument into the codec by the time that it returns. */
type Factory = (settings: object) => unknown;

/** jSquash's own `decode` must be waited for, which conversion cannot do. So the package pins the versions that are tested. */
function start(factory: Factory, module: WebAssembly.Module): Codec {
  const settings: object = {
    printErr: () => undefined,
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
  };
  factory(settings);
  return settings as Codec;
}

function decoderOf(format: string, factory: Factory, binary: string, ...options: boolean[]): Decode {
  let module: WebAssembly.Module | undefined;
  let codec: Codec | undefined;
  return (bytes) => {
    module ??= new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(binary)));
    codec ??= start(factory, module);
    const { exitCode } = process;
    try {
      const image = codec.decode(bytes, ...options);
      if (image === null) throw new Error('the decoder gave no picture');
      const { width, height, data } = image;
      return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
    } catch (cause) {
      // The C code gives up by calling exit(), which leaves its instance unusable.
      codec = undefined;
      process.exitCode = exitCode;
      throw new Error(`the ${format} file is damaged, or of a kind that cannot be decoded`, { cause });
    }
  };
}

let decodeJpeg: Decode | undefined;
let decodeWebp: Decode | undefined;

/** It turns the picture upright, as its Exif data asks. */
export async function loadJpegDecoder(): Promise<Decode> {
  const { default: factory } = await import('@jsquash/jpeg/codec/dec/mozjpeg_dec.js');
  return (decodeJpeg ??= decoderOf('JPEG', factory as Factory, '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm', true));
}

export async function loadWebpDecoder(): Promise<Decode> {
  const { default: factory } = await import('@jsquash/webp/codec/dec/webp_dec.js');
  return (decodeWebp ??= decoderOf('WebP', factory as Factory, '@jsquash/webp/codec/dec/webp_dec.wasm'));
}
