/** A WebP file in, its picture in sRGB out. An animation gives its first frame. */
import { spaceOfProfile } from './colour/icc-profile.js';
import { convertToSrgb } from './colour/to-srgb.js';
import type { Decode, RgbaImage } from './rgba-image.js';
import { loadWebpDecoder } from './wasm-codecs.js';

const FILE_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** Byte offsets in `VP8X` and in `ANMF`. Each number has three bytes; sides are less one, and places are halved. */
const Canvas = { flags: 0, width: 4, height: 7, bytes: 10 } as const;
const Frame = { x: 0, y: 3, width: 6, height: 9, chunks: 16 } as const;
const NUMBER_BYTES = 3;
const Flag = { animation: 0x02, alpha: 0x10, profile: 0x20 } as const;

export async function loadLinkedWebpDecoder(): Promise<Decode> {
  const decode = await loadWebpDecoder();
  return (file) => {
    const canvas = findChunk(file, 'VP8X');
    if (canvas === undefined) return decode(file);
    const frame = canvas[Canvas.flags] & Flag.animation ? findChunk(file, 'ANMF') : undefined;
    // Chromium applies no profile to an animation.
    if (frame) return drawFrame(frame, canvas, decode);
    const profile = canvas[Canvas.flags] & Flag.profile ? findChunk(file, 'ICCP') : undefined;
    const space = profile && spaceOfProfile(profile, false);
    return convertToSrgb(decode(file), space);
  };
}

function findChunk(file: Buffer, name: string): Buffer | undefined {
  for (let at = FILE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.length;) {
    const start = at + CHUNK_HEADER_BYTES;
    const size = file.readUInt32LE(at + 4);
    if (file.toString('latin1', at, at + 4) === name) return file.subarray(start, start + size);
    at = start + size + (size % 2);
  }
  return undefined;
}

/** Browsers leave the rest of the canvas clear, whatever background the file suggests. */
function drawFrame(frame: Buffer, canvas: Buffer, decode: Decode): RgbaImage {
  if (frame.length < Frame.chunks || canvas.length < Canvas.bytes) throw new Error('the WebP file is damaged');
  const [width, height] = [Canvas.width, Canvas.height].map((at) => 1 + canvas.readUIntLE(at, NUMBER_BYTES));
  const [columns, rows] = [Frame.width, Frame.height].map((at) => 1 + frame.readUIntLE(at, NUMBER_BYTES));
  const [x, y] = [Frame.x, Frame.y].map((at) => 2 * frame.readUIntLE(at, NUMBER_BYTES));
  if (x + columns > width || y + rows > height) throw new Error('the WebP file is damaged');
  const pixels = decode(asStillFile(frame)).data;
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < rows; row++) {
    data.set(pixels.subarray(4 * columns * row, 4 * columns * (row + 1)), 4 * (width * (y + row) + x));
  }
  return { width, height, data };
}

/** The decoder reads only still files, but a frame holds the same chunks as one. */
function asStillFile(frame: Buffer): Buffer {
  const sides = frame.subarray(Frame.width, Frame.height + NUMBER_BYTES);
  const canvas = chunkOf('VP8X', Buffer.of(Flag.alpha, 0, 0, 0), sides);
  return chunkOf('RIFF', Buffer.from('WEBP'), canvas, frame.subarray(Frame.chunks));
}

function chunkOf(name: string, ...parts: Buffer[]): Buffer {
  const chunk = Buffer.concat([Buffer.from(name.padEnd(CHUNK_HEADER_BYTES)), ...parts]);
  chunk.writeUInt32LE(chunk.length - CHUNK_HEADER_BYTES, 4);
  return chunk;
}
