/** A PNG file in, its picture as a browser shows it out: in sRGB, and upright. */
import { inflateSync } from 'node:zlib';
import { spaceOfProfile } from './colour/icc-profile.js';
import { type ColourSpace, spaceWithCurve, SRGB_CHROMATICITIES } from './colour/space.js';
import { convertToSrgb } from './colour/to-srgb.js';
import { turnUpright } from './orientation.js';
import { pngChunksOf } from './png-chunks.js';
import type { Decode } from './rgba-image.js';

/** About what a JPEG can hold. A few bytes can inflate to far more than any profile has. */
const MAX_PROFILE_BYTES = 1 << 24;
/** `gAMA` and `cHRM` count in these. */
const UNITS_IN_ONE = 100_000;
/** Writers mean sRGB by an exponent within this share of 2.2. */
const GAMMA_TOLERANCE = 0.05;
/** The byte offset in `IHDR` of the colour type, and its bit that greys lack. */
const COLOUR_TYPE = 9;
const HAS_COLOUR = 2;
/** BT.709's primaries, sRGB's curve, no matrix, and the full range. */
const CICP_OF_SRGB = '010d0001';

type Chunks = Partial<Record<string, Buffer>>;

export async function loadLinkedPngDecoder(): Promise<Decode> {
  // Not left until first use, by when the command has set flags under which V8 refuses the cached bytecode.
  const { decodePng } = await import('./png-decode.js');
  return (file) => {
    const stored = decodePng(file);
    const chunks = chunksBeforePixels(file);
    const image = convertToSrgb(stored, spaceOf(chunks));
    return chunks.eXIf ? turnUpright(image, chunks.eXIf) : image;
  };
}

function chunksBeforePixels(file: Buffer): Chunks {
  const chunks: Chunks = {};
  for (const { name, body } of pngChunksOf(file)) {
    if (name === 'IDAT') break;
    chunks[name] ??= body;
  }
  return chunks;
}

function spaceOf({ IHDR, cICP, iCCP, sRGB, gAMA, cHRM }: Chunks): ColourSpace | undefined {
  if (cICP?.toString('hex') === CICP_OF_SRGB) return undefined;
  const profile = iCCP && profileIn(iCCP);
  const space = profile && spaceOfProfile(profile, !((IHDR?.[COLOUR_TYPE] ?? 0) & HAS_COLOUR));
  return space ?? (sRGB ? undefined : spaceOfGamma(numbersIn(gAMA, 1)?.[0], numbersIn(cHRM, 8)));
}

function profileIn(iCCP: Buffer): Buffer | undefined {
  try {
    // A name, its closing zero and the method of compression come first.
    return inflateSync(iCCP.subarray(iCCP.indexOf(0) + 2), { maxOutputLength: MAX_PROFILE_BYTES });
  } catch {
    return undefined;
  }
}

function numbersIn(chunk: Buffer | undefined, length: number): number[] | undefined {
  if (chunk?.length !== 4 * length) return undefined;
  return Array.from({ length }, (_, i) => chunk.readUInt32BE(4 * i) / UNITS_IN_ONE);
}

function spaceOfGamma(gamma: number | undefined, chromaticities: number[] | undefined): ColourSpace | undefined {
  if (!gamma) return undefined;
  const hasSrgbPrimaries =
    chromaticities?.every((value, i) => Math.abs(value - SRGB_CHROMATICITIES[i]) < 0.001) ?? true;
  if (hasSrgbPrimaries && Math.abs(2.2 * gamma - 1) < GAMMA_TOLERANCE) return undefined;
  const space = spaceWithCurve((stored) => stored ** (1 / gamma), chromaticities);
  return space.primaries.flat().every(Number.isFinite) ? space : undefined;
}
