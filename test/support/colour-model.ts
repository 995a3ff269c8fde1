// Pixel formats and colour conversion straight from the specification, in doubles, to check the kernels against.
import { VG } from '../../src/vg-api/constants.js';

export type Rgba = [number, number, number, number];

export const linearOf = (x: number) => (x <= 0.03928 ? x / 12.92 : ((x + 0.0556) / 1.0556) ** 2.4);
export const srgbOf = (x: number) => (x <= 0.00304 ? 12.92 * x : 1.0556 * x ** (1 / 2.4) - 0.0556);

/** A format as its name describes it. */
export class ModelFormat {
  readonly linear: boolean;
  readonly premultiplied: boolean;
  readonly luminance: boolean;
  readonly bits: number;
  /** Most significant first. */
  private readonly fields: { letter: string; depth: number; shift: number }[];

  constructor(
    readonly name: string,
    readonly code: number,
  ) {
    const [letters, depths, pre] = name.replace('BW', 'lL').replace(/^A/, 'lA').split('_');
    this.linear = letters[0] === 'l';
    this.premultiplied = pre === 'PRE';
    this.luminance = letters.includes('L');
    this.bits = [...depths].reduce((sum, depth) => sum + Number(depth), 0);
    let shift = this.bits;
    this.fields = [...depths]
      .map(Number)
      .map((depth, i) => ({ letter: letters[i + 1], depth, shift: (shift -= depth) }));
  }

  /** The largest level of each of R, G, B and A: 0 if it is missing. */
  get maxima(): number[] {
    return [...'RGBA'].map((letter) => 2 ** (this.field(letter)?.depth ?? 0) - 1);
  }

  /** R, G, B and A as they are held, within 0..1. */
  channels(word: number): Rgba {
    return [...'RGBA'].map((letter) => {
      const field = this.field(letter);
      return field ? ((word >>> field.shift) % 2 ** field.depth) / (2 ** field.depth - 1) : 1;
    }) as Rgba;
  }

  /** A pixel's straight colour, in this format's space. */
  straight(word: number): Rgba {
    const [r, g, b, a] = this.channels(word);
    if (!this.premultiplied) return [r, g, b, a];
    return [...[r, g, b].map((c) => (a === 0 ? 0 : Math.min(c, a) / a)), a] as Rgba;
  }

  /** A straight colour in this format's space, and as luminance if the format is. */
  converted([r, g, b, a]: Rgba, fromLinear: boolean): Rgba {
    if (!this.luminance && fromLinear === this.linear) return [r, g, b, a];
    let light = [r, g, b].map((c) => (fromLinear ? c : linearOf(c)));
    if (this.luminance) light = light.map(() => 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]);
    return [...light.map((c) => (this.linear ? c : srgbOf(c))), a] as Rgba;
  }

  /** How many levels a pixel's worst channel is from a straight colour in this format's space. */
  error(word: number, colour: Rgba): number {
    const held = this.channels(word);
    const wanted = colour.map((c, i) => (this.premultiplied && i < 3 ? c * colour[3] : c));
    return Math.max(...this.maxima.map((most, i) => most * Math.abs(held[i] - wanted[i])));
  }

  /** Pixel `x` of the row that starts at `offset`. */
  wordAt(bytes: Uint8Array, offset: number, x: number): number {
    const first = offset + Math.floor((x * this.bits) / 8);
    if (this.bits < 8) return (bytes[first] >> ((x * this.bits) % 8)) % 2 ** this.bits;
    return bytes.subarray(first, first + this.bits / 8).reduceRight((word, byte) => word * 256 + byte, 0);
  }

  private field(letter: string) {
    return this.fields.find((field) => field.letter === letter || (field.letter === 'L' && letter !== 'A'));
  }
}

export const MODEL_FORMATS = Object.entries(VG)
  .filter(([name]) => /^([sl][RGBAXL]+|A|BW)_\d+(_PRE)?$/.test(name))
  .map(([name, code]) => new ModelFormat(name, code as number));

export const modelFormat = (code: number) => MODEL_FORMATS.find((format) => format.code === code)!;

/** The same bytes for the same seed. */
export function noise(length: number, seed: number): Uint8Array {
  return Uint8Array.from({ length }, () => (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) >>> 24);
}
