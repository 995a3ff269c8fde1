/** Inputs: whatever a command can draw, found from the name on the command line. */
import type { Context } from '../../portable.js';
import type { Rgba } from '../colour.js';

export interface Input {
  /** The natural size, in pixels. */
  readonly width: number;
  readonly height: number;
  /** What lies behind it, unless the user chooses otherwise. */
  readonly background: Rgba;
  /** What `--lenient` left out, and the units that counted as invalid. */
  readonly warnings?: readonly string[];
  /** The other files that it was read from. */
  readonly linkedFiles?: readonly string[];
  /** A scene sets all the state that it needs and leaves no object behind, so it can have a used context. */
  readonly isScene?: boolean;
  /** The surface is clear, and `matrix`, the path matrix, takes the natural rectangle, with y down, to its place there. */
  draw(vg: Context, matrix: readonly number[]): void;
}

export interface InputFlags {
  readonly lenient?: boolean;
  readonly font?: readonly string[];
  readonly systemFonts?: boolean;
}

export const STANDARD_INPUT = '-';
export const RECORDING_NAMES = /\.vgtrace$/i;

interface InputKind {
  readonly description: string;
  readonly names: RegExp;
  /** Imports what it needs, so that no kind slows another's start. What it returns does the rest, and loads nothing. */
  open(name: string, flags: InputFlags): Promise<() => Input>;
}

const KINDS: readonly InputKind[] = [
  {
    description: "'tiger'",
    names: /^tiger$/,
    async open() {
      const { tiger } = await import('./tiger.js');
      return () => tiger;
    },
  },
  {
    description: `an .svg or .svgz file ('${STANDARD_INPUT}' for standard input)`,
    names: /\.svgz?$|^-$/i,
    open: async (name, flags) => (await import('./svg.js')).openSvg(name, flags),
  },
];

export const KNOWN_INPUTS = [...KINDS.map(({ description }) => description), 'a .vgtrace recording'].join(' or ');

export async function openInput(name: string, flags: InputFlags, onCodeLoaded?: () => void): Promise<Input> {
  const kind = KINDS.find(({ names }) => names.test(name));
  if (kind === undefined) throw new Error(`cannot draw '${name}': the input must be ${KNOWN_INPUTS}`);
  const finish = await kind.open(name, flags);
  onCodeLoaded?.();
  return finish();
}
