// The options of `loadSvg` and `renderSvg`.
import type { MachineOptions } from '../gpgpu-sim/machine.js';
import type { Colour } from '../scene/paint.js';
import type { GenericFamilies } from '../scene/text/families.js';
import type { FontBytes } from '../scene/text/font-book.js';
import type { ParsedTree } from './document/parsed-tree.js';

/** A file's bytes, which may be gzipped; its text; or the tree that `svg-parser` makes of it. */
export type SvgInput = Uint8Array | ArrayBuffer | string | ParsedTree;

export interface FontOptions {
  /** Fonts: files, their bytes, or folders of TrueType and OpenType files. They come before the system's. */
  readonly fonts?: readonly (string | FontBytes)[];
  /** Whether the installed fonts are used too, as they are by default. */
  readonly systemFonts?: boolean;
  /** The families that CSS's generic ones stand for, such as `{ serif: 'Noto Serif' }`. */
  readonly genericFamilies?: GenericFamilies;
}

export interface LoadOptions extends FontOptions {
  /** What messages call the input. */
  readonly fileName?: string;
  /** Leaves out what cannot be drawn, and lists it in `warnings`, instead of throwing. */
  readonly lenient?: boolean;
  /** The folder that relative links start from. The default is `rootDir`. */
  readonly baseDir?: string;
  /** The folder that linked files must lie under. The default is `baseDir`. With neither, no file is read. */
  readonly rootDir?: string;
  /** The reader's languages, for `systemLanguage`. The default is `['en']`. */
  readonly languages?: readonly string[];
}

export interface RenderOptions extends LoadOptions, MachineOptions {
  /** In pixels. With one of the two, the other keeps the proportions. With both, the drawing is centred to fit. */
  readonly width?: number;
  readonly height?: number;
  /** Multiplies the drawing's own size, where neither `width` nor `height` is given. */
  readonly scale?: number;
  /** A CSS colour, or channels from 0 to 1. The default is transparent. */
  readonly background?: string | Colour;
}
