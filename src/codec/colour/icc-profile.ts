/** An ICC profile of version 2 or 4 in, the colour space of its matrix and curves out. */
import { type ColourSpace, spaceWithCurve, type ToneCurve } from './space.js';

/** Byte offsets in a profile. */
const Header = { size: 0, deviceSpace: 16, connectionSpace: 20, signature: 36, tagCount: 128, tags: 132 } as const;
/** Byte offsets in an entry of the table of tags. */
const Entry = { name: 0, start: 4, size: 8, bytes: 12 } as const;
/** A tag opens with the name of its type and four spare bytes. */
const BODY = 8;
/** By the number of a parametric curve's formula. */
const PARAMETER_COUNTS: Partial<Record<number, number>> = [1, 3, 4, 5, 7];
const LONGEST_NAME = 80;

type Tags = Map<string, Buffer>;

/**
 * Like a browser, this passes over a profile that is damaged or is meant for other channels than the image has.
 * A sound one that needs its lookup tables is an error.
 */
export function spaceOfProfile(profile: Buffer, isGreyImage: boolean): ColourSpace | undefined {
  try {
    const deviceSpace = wordAt(profile, Header.deviceSpace);
    const isGrey = isGreyImage && deviceSpace === 'GRAY';
    if (wordAt(profile, Header.signature) !== 'acsp' || !(isGrey || deviceSpace === 'RGB ')) return undefined;
    const tags = tagsOf(profile);
    const hasCurves = tags.has(isGrey ? 'kTRC' : 'rTRC') && wordAt(profile, Header.connectionSpace) === 'XYZ ';
    if (hasCurves) return isGrey ? spaceWithCurve(curveOf(tags.get('kTRC'))) : rgbSpaceOf(tags);
    if (!tags.has('A2B0')) return undefined;
    throw new Error(`its colour profile '${nameOf(tags)}' is made of lookup tables, which cannot be applied`);
  } catch (error) {
    // Damage shows as a read beyond the end of the profile or of a tag.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function wordAt(bytes: Buffer, at: number): string {
  return bytes.toString('latin1', at, at + 4);
}

function fixedPointAt(bytes: Buffer, at: number): number {
  return bytes.readInt32BE(at) / 0x10000;
}

function tagsOf(profile: Buffer): Tags {
  const size = profile.readUInt32BE(Header.size);
  if (size > profile.length) throw new RangeError('the profile is cut short');
  const tags: Tags = new Map();
  for (let i = 0; i < profile.readUInt32BE(Header.tagCount); i++) {
    const entry = Header.tags + i * Entry.bytes;
    const start = profile.readUInt32BE(entry + Entry.start);
    const end = start + profile.readUInt32BE(entry + Entry.size);
    if (end > size) throw new RangeError('a tag lies outside the profile');
    tags.set(wordAt(profile, entry + Entry.name), profile.subarray(start, end));
  }
  return tags;
}

function rgbSpaceOf(tags: Tags): ColourSpace {
  return {
    curves: ['rTRC', 'gTRC', 'bTRC'].map((name) => curveOf(tags.get(name))),
    primaries: ['rXYZ', 'gXYZ', 'bXYZ'].map((name) => primaryOf(tags.get(name))),
  };
}

function primaryOf(tag: Buffer | undefined): number[] {
  if (!tag || wordAt(tag, 0) !== 'XYZ ') throw new RangeError('a primary is missing');
  return [0, 1, 2].map((i) => fixedPointAt(tag, BODY + 4 * i));
}

function curveOf(tag: Buffer | undefined): ToneCurve {
  if (tag && wordAt(tag, 0) === 'curv') return sampledCurveOf(tag);
  if (tag && wordAt(tag, 0) === 'para') return parametricCurveOf(tag);
  throw new RangeError('a curve is missing');
}

function sampledCurveOf(tag: Buffer): ToneCurve {
  const count = tag.readUInt32BE(BODY);
  if (BODY + 4 + 2 * count > tag.length) throw new RangeError('a curve is cut short');
  const sample = (i: number): number => tag.readUInt16BE(BODY + 4 + 2 * i);
  if (count < 2) {
    // A lone sample is an exponent, in 256ths.
    const exponent = count === 0 ? 1 : sample(0) / 0x100;
    return (stored) => stored ** exponent;
  }
  return (stored) => {
    const place = stored * (count - 1);
    const below = Math.min(Math.floor(place), count - 2);
    const low = sample(below);
    return (low + (place - below) * (sample(below + 1) - low)) / 0xffff;
  };
}

/** The letters are those of the specification's `parametricCurveType`. */
function parametricCurveOf(tag: Buffer): ToneCurve {
  const formula = tag.readUInt16BE(BODY);
  const length = PARAMETER_COUNTS[formula];
  if (length === undefined) throw new RangeError('a curve has no known formula');
  const parameters = Array.from({ length }, (_, i) => fixedPointAt(tag, BODY + 4 + 4 * i));
  const [g, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0] = parameters;
  const power: ToneCurve = (stored) => Math.max(a * stored + b, 0) ** g;
  return formula < 3 ? (stored) => power(stored) + c : (stored) => (stored < d ? c * stored + f : power(stored) + e);
}

/** Version 2 has it in ASCII. Version 4 has it in UTF-16 for each language, of which the first will do. */
function nameOf(tags: Tags): string {
  const tag = tags.get('desc');
  if (tag === undefined) return 'unnamed';
  const isAscii = wordAt(tag, 0) === 'desc';
  const [size, start] = isAscii
    ? [tag.readUInt32BE(BODY), BODY + 4]
    : [tag.readUInt32BE(BODY + 12), tag.readUInt32BE(BODY + 16)];
  const text = tag.subarray(start, start + size);
  const name = isAscii ? text.toString('latin1') : Buffer.from(text).swap16().toString('utf16le');
  return name.slice(0, LONGEST_NAME).replace(/\p{Cc}/gu, '');
}
