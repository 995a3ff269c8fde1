// Replaying: the bytes of a `.vgtrace` file in, its calls made on any context.

import { type Enum, VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import { type ContextOptions, resolveSettings } from '../../vg-api/options.js';
import { Player } from '../player.js';
import { helloOf } from '../wire/hello.js';
import { Kind } from '../wire/messages.js';
import { messagesOfTrace } from './file.js';

export interface ReplayOptions {
  /** Stops after this frame, counting from 1. The default is the last, since what follows it was never shown. */
  readonly frames?: number;
  /** Lowers `VG.RENDERING_QUALITY` to this, wherever the program drew with a better one. */
  readonly bestQuality?: Enum<'VGRenderingQuality'>;
}

export interface Trace {
  /** For `createContext`: the options that decide the picture. Those of the machine are the replayer's to choose. */
  readonly options: ContextOptions;
  /** How many frames were presented. A program that presented none drew one. */
  readonly frames: number;
  /** `vg` is a new context, made with `options`. */
  replay(vg: Context, options?: ReplayOptions): void;
}

/** @throws ProtocolError if the file is not a whole recording. */
export function readTrace(bytes: Uint8Array): Trace {
  const [first, ...messages] = messagesOfTrace(bytes);
  const { width, height, format, region, mask, tolerance, coverageMix, errors } = helloOf(first).options;
  const options = { width, height, format, region, mask, tolerance, coverageMix };
  resolveSettings(options);
  const frameEnds = messages.flatMap(({ kind }, i) => (kind === Kind.Present ? [i + 1] : []));
  if (frameEnds.length === 0) frameEnds.push(messages.length);

  function replay(
    vg: Context,
    { frames = frameEnds.length, bestQuality = VG.RENDERING_QUALITY_BETTER }: ReplayOptions = {},
  ): void {
    if (!(frames - 1 in frameEnds))
      throw new RangeError(`the recording has frames 1 to ${frameEnds.length}, not ${frames}`);
    const player = new Player(vg, {
      // A program with sticky errors went on after its mistakes, and so does its replay.
      refused: (error) => {
        if (errors !== 'record' || error.code === VG.OUT_OF_MEMORY_ERROR) throw error;
      },
      beforeCall:
        bestQuality === VG.RENDERING_QUALITY_BETTER ? undefined : (current) => limitQuality(current, bestQuality),
    });
    try {
      for (const message of messages.slice(0, frameEnds[frames - 1])) player.play(message);
    } finally {
      player.close();
    }
  }
  return { options, frames: frameEnds.length, replay };
}

function limitQuality(vg: Context, best: Enum<'VGRenderingQuality'>): void {
  if (vg.geti(VG.RENDERING_QUALITY) > best) vg.seti(VG.RENDERING_QUALITY, best);
}
