/** What every command that draws an input shares: its flags, and the frame that they describe. */
import { Option, type Command } from 'commander';
import { MAX_SURFACE_SIDE } from '../driver/renderer.js';
import { DEFAULT_LFB_BYTES, MAX_LFB_BYTES, type ScheduleOptions, SCHEDULES } from '../driver/schedules/options.js';
import { type Machine, MACHINES, MAX_CORES } from '../gpgpu-sim/machine.js';
import { VG, type ContextOptions } from '../portable.js';
import type { Size } from '../scene/bounds.js';
import { FITS } from '../scene/framing.js';
import { Context } from '../vg-api/context.js';
import { parseCssColour, type Rgba } from './colour.js';
import { anotherPath, decimalNumber, wholeNumber } from './flag-values.js';
import { type Input, type InputFlags, KNOWN_INPUTS, openInput, RECORDING_NAMES } from './inputs/input.js';
import { layOut, type LayoutFlags } from './layout.js';
import { openMachine } from './machine-file.js';
import { printWarnings } from './terminal.js';

const QUALITIES = {
  nonantialiased: VG.RENDERING_QUALITY_NONANTIALIASED,
  faster: VG.RENDERING_QUALITY_FASTER,
  better: VG.RENDERING_QUALITY_BETTER,
} as const;

const MOST_SCALE = 10_000;

export const QUALITY_NAMES = Object.keys(QUALITIES) as (keyof typeof QUALITIES)[];

export interface FrameFlags extends InputFlags, LayoutFlags, ScheduleOptions {
  readonly quality: keyof typeof QUALITIES;
  readonly background?: string;
  readonly frames?: number;
  readonly machine: string;
  readonly cores?: number;
  readonly hostThreads?: number;
}

/** One picture of an input. It can be drawn any number of times, on any machine. */
export interface Frame extends Pick<Input, 'isScene'> {
  /** For `createContext`. */
  readonly contextOptions: Omit<ContextOptions, 'machine'> & { readonly machine: Machine };
  /** How many frames of a recording lead up to the picture. All of them are drawn. */
  readonly frames?: number;
  /** Clears the surface, draws, and waits for the last pixel. */
  draw(vg: Context): void;
}

/** An input that has been read once, as standard input must be, and can be framed in any number of ways. */
export interface Source extends Pick<Input, 'warnings' | 'linkedFiles'> {
  readonly isRecording?: boolean;
  frame(flags: FrameFlags): Promise<Frame>;
}

/** Adds the input argument, unless the command has its own, and the flags of `FrameFlags`. */
export function addFrameFlags(command: Command): Command {
  if (command.registeredArguments.length === 0) command.argument('<input>', `what to draw: ${KNOWN_INPUTS}`);
  const scale = new Option('--scale <factor>', "multiplies the input's own size")
    .argParser(decimalNumber(1 / MOST_SCALE, MOST_SCALE))
    .conflicts(['width', 'height']);
  const side = wholeNumber(1, MAX_SURFACE_SIDE);
  const count = wholeNumber(1, MAX_CORES);
  const lfbSize = wholeNumber(1, MAX_LFB_BYTES);
  const choice = (flag: string, help: string, choices: readonly string[], preset: string): Option =>
    new Option(flag, help).choices(choices).default(preset);
  return command
    .option('--width <pixels>', "the picture's width (default: in proportion, or the input's own)", side)
    .option('--height <pixels>', "the picture's height (default: likewise)", side)
    .addOption(scale)
    .addOption(choice('--fit <fit>', 'show all of the input, or fill the width and crop', FITS, 'contain'))
    .addOption(choice('--quality <quality>', '1, 8 or 16 samples a pixel', QUALITY_NAMES, 'better'))
    .option('--background <colour>', 'a CSS colour to go behind the input (default: white for the Tiger, else none)')
    .option('--font <path>', 'a font file, or a folder of them; it can be repeated', anotherPath)
    .option('--no-system-fonts', 'use only the fonts that --font names')
    .option('--lenient', 'leave out what cannot be drawn, with a warning, instead of failing')
    .option('--frames <count>', 'replay only the first frames of a recording', wholeNumber(1, 2 ** 31))
    .option('--machine <name>', `the simulated machine: ${Object.keys(MACHINES).join(', ')} or a JSON file`, 'desktop')
    .option('--cores <count>', `simulated cores, 1 to ${MAX_CORES} (default: the machine's)`, count)
    .option('--host-threads <count>', "real threads that carry the cores (default: the host's)", count)
    .addOption(choice('--schedule <name>', 'how the cores share the work', SCHEDULES, 'resident'))
    .option('--no-prefetch', 'streamed: wait for each batch of the mask')
    .option('--no-batching', 'streamed: move one pixel at a time, not 80')
    .option('--no-lmb-edge-table', "streamed: keep the edge lists' heads in system memory")
    .option('--lfb-bytes <bytes>', "object: each core's local frame buffer", lfbSize, DEFAULT_LFB_BYTES);
}

export async function prepareFrame(inputName: string, flags: FrameFlags): Promise<Frame & Pick<Source, 'linkedFiles'>> {
  const source = await openSource(inputName, flags);
  printWarnings(source.warnings);
  return { ...(await source.frame(flags)), linkedFiles: source.linkedFiles };
}

export async function openSource(
  inputName: string,
  inputFlags: InputFlags,
  onCodeLoaded?: () => void,
): Promise<Source> {
  if (RECORDING_NAMES.test(inputName)) {
    return { frame: (flags) => replayOf(inputName, flags), isRecording: true };
  }
  const input = await openInput(inputName, inputFlags, onCodeLoaded);
  return { frame: (flags) => frameOf(input, flags), warnings: input.warnings, linkedFiles: input.linkedFiles };
}

function deviceOf(flags: FrameFlags): Omit<Frame['contextOptions'], keyof Size> {
  const { cores, hostThreads, schedule, prefetch, batching, lmbEdgeTable, lfbBytes } = flags;
  return {
    machine: openMachine(flags.machine),
    cores,
    hostThreads,
    schedule,
    prefetch,
    batching,
    lmbEdgeTable,
    lfbBytes,
  };
}

async function replayOf(recording: string, flags: FrameFlags): Promise<Frame> {
  if (flags.scale !== undefined) throw new Error('a recording cannot be scaled');
  const { openRecording } = await import('./inputs/recording.js');
  const { options, frames, draw } = openRecording(recording, flags, QUALITIES[flags.quality]);
  return { contextOptions: { ...options, ...deviceOf(flags) }, frames, draw };
}

const keepsAlpha = (vg: Context): boolean => Context.stateOf(vg).draw.surface.format.hasAlpha;

/** On a surface without alpha, no background would otherwise be black. */
function overWhite([red, green, blue, alpha]: Rgba): Rgba {
  return [1 + alpha * (red - 1), 1 + alpha * (green - 1), 1 + alpha * (blue - 1), 1];
}

async function frameOf(input: Input, flags: FrameFlags): Promise<Frame> {
  if (flags.frames !== undefined) throw new Error('--frames is for .vgtrace recordings');
  const background = flags.background === undefined ? input.background : await parseCssColour(flags.background);
  const { width, height, matrix } = layOut(input, flags);
  return {
    contextOptions: { width, height, ...deviceOf(flags) },
    isScene: input.isScene,
    draw(vg) {
      vg.setfv(VG.CLEAR_COLOR, keepsAlpha(vg) ? background : overWhite(background));
      vg.clear(0, 0, width, height);
      vg.seti(VG.RENDERING_QUALITY, QUALITIES[flags.quality]);
      vg.seti(VG.MATRIX_MODE, VG.MATRIX_PATH_USER_TO_SURFACE);
      vg.loadMatrix(matrix);
      input.draw(vg, matrix);
      vg.finish();
    },
  };
}
