/** A `.vgtrace` recording as a frame. Its calls fix the picture's size and every pixel, so it cannot be laid out. */
import { type Context, type ContextOptions, type Enum, readTrace } from '../../index.js';
import { readInput } from '../files.js';

export interface RecordingFlags {
  readonly width?: number;
  readonly height?: number;
  readonly background?: string;
  readonly frames?: number;
}

export interface Recording {
  readonly options: ContextOptions;
  readonly frames: number;
  readonly draw: (vg: Context) => void;
}

export function openRecording(file: string, flags: RecordingFlags, bestQuality: Enum<'VGRenderingQuality'>): Recording {
  const trace = readInput(file, readTrace);
  const { options } = trace;
  const { width = options.width, height = options.height, frames = trace.frames } = flags;
  if (width !== options.width || height !== options.height) {
    throw new Error(
      `'${file}' was recorded at ${options.width}x${options.height}, and cannot be drawn at another size`,
    );
  }
  if (flags.background !== undefined) throw new Error(`'${file}' is a recording, which draws its own background`);
  if (frames > trace.frames) throw new Error(`'${file}' ends at frame ${trace.frames}, before frame ${frames}`);
  return {
    options,
    frames,
    draw(vg) {
      trace.replay(vg, { frames, bestQuality });
      vg.finish();
    },
  };
}
