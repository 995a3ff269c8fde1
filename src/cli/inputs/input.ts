/** Inputs: whatever a command can draw, found from the name on the command line. */
import type { Context } from '../../index.js';
import type { Rgba } from '../colour.js';

export interface Input {
  /** The natural size, in pixels. */
  readonly width: number;
  readonly height: number;
  /** What lies behind it, unless the user chooses otherwise. */
  readonly background: Rgba;
  /** The surface is clear, and the path matrix takes the natural rectangle, with y down, to its place there. */
  draw(vg: Context): void;
}

interface InputKind {
  readonly description: string;
  readonly names: RegExp;
  /** Imports what it needs, so that no kind slows another's start. */
  open(name: string): Promise<Input>;
}

const KINDS: readonly InputKind[] = [
  { description: "'tiger'", names: /^tiger$/, open: async () => (await import('./tiger.js')).tiger },
];

export const KNOWN_INPUTS = [...KINDS.map(({ description }) => description), 'a .vgtrace recording'].join(' or ');

export async function openInput(name: string): Promise<Input> {
  const kind = KINDS.find(({ names }) => names.test(name));
  if (kind === undefined) throw new Error(`cannot draw '${name}': the input must be ${KNOWN_INPUTS}`);
  return kind.open(name);
}
