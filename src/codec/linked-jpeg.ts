/** A JPEG file in, its picture in sRGB out. */
import { spaceOfProfile } from './colour/icc-profile.js';
import { convertToSrgb } from './colour/to-srgb.js';
import type { Decode } from './rgba-image.js';
import { loadJpegDecoder } from './wasm-codecs.js';

const Marker = { profile: 0xe2, scan: 0xda, lossless: 0xc3 } as const;
/** The starts of a frame, with Huffman codes and with arithmetic codes. */
const HUFFMAN_FRAMES = [0xc0, 0xc1, 0xc2, Marker.lossless];
const ARITHMETIC_FRAMES = [0xc9, 0xca, 0xcb];
/** Byte offsets in a frame's header. */
const Frame = { bitDepth: 0, channels: 5 } as const;
const PROFILE_LABEL = 'ICC_PROFILE\0';
/** Byte offsets in a segment with a part of a profile. Parts are numbered from 1. */
const Part = { number: 12, count: 13, bytes: 14 } as const;

interface Segment {
  readonly marker: number;
  readonly body: Buffer;
}

export async function loadLinkedJpegDecoder(): Promise<Decode> {
  const decode = await loadJpegDecoder();
  return (file) => {
    const { frame, profileParts } = headersOf(file);
    const kind = frame && undecodableKindOf(frame);
    if (kind) throw new Error(`it is ${kind} JPEG, which cannot be decoded`);
    const profile = joinProfile(profileParts);
    const space = profile && spaceOfProfile(profile, frame?.body[Frame.channels] === 1);
    return convertToSrgb(decode(file), space);
  };
}

function headersOf(file: Buffer): { frame: Segment | undefined; profileParts: Buffer[] } {
  let frame: Segment | undefined;
  const profileParts: Buffer[] = [];
  for (const segment of segmentsBeforePixels(file)) {
    const { marker, body } = segment;
    if (HUFFMAN_FRAMES.includes(marker) || ARITHMETIC_FRAMES.includes(marker)) frame ??= segment;
    if (marker === Marker.profile && body.toString('latin1', 0, Part.number) === PROFILE_LABEL) profileParts.push(body);
  }
  return { frame, profileParts };
}

function* segmentsBeforePixels(file: Buffer): Generator<Segment> {
  for (let at = 2; at + 4 <= file.length;) {
    const marker = file[at + 1];
    // Padding and stray bytes may come between segments.
    if (file[at] !== 0xff || marker === 0xff || marker === 0) {
      at++;
      continue;
    }
    if (marker === Marker.scan) break;
    const end = at + 2 + file.readUInt16BE(at + 2);
    yield { marker, body: file.subarray(at + 4, end) };
    at = end;
  }
}

function undecodableKindOf({ marker, body }: Segment): string | undefined {
  if (body[Frame.channels] === 4) return 'a CMYK';
  if (marker === Marker.lossless) return 'a lossless';
  if (ARITHMETIC_FRAMES.includes(marker)) return 'an arithmetic-coded';
  return body[Frame.bitDepth] === 12 ? 'a 12-bit' : undefined;
}

function joinProfile(parts: Buffer[]): Buffer | undefined {
  parts.sort((a, b) => a[Part.number] - b[Part.number]);
  const isWhole = parts.every((part, i) => part[Part.number] === i + 1 && part[Part.count] === parts.length);
  return parts.length > 0 && isWhole ? Buffer.concat(parts.map((part) => part.subarray(Part.bytes))) : undefined;
}
