// Recording: a context that draws as usual, and writes its calls to a file as well.

import { createRenderer } from '../../driver/device-renderer.js';
import type { Context } from '../../vg-api/context.js';
import { openContext } from '../../vg-api/open-context.js';
import type { ContextOptions } from '../../vg-api/options.js';
import { atExit } from '../at-exit.js';
import { CallStream } from '../call-stream.js';
import { portableOptions } from '../wire/hello.js';
import { PROTOCOL_VERSION } from '../wire/messages.js';
import { TraceWriter } from './file.js';

class Recorder extends CallStream {
  private writer: TraceWriter | undefined = undefined;
  private cancelEndAtExit: (() => void) | undefined = undefined;

  start(file: string, options: ContextOptions): void {
    this.writer = new TraceWriter(file, { protocol: PROTOCOL_VERSION, options: portableOptions(options) });
    this.cancelEndAtExit = atExit(() => this.end());
  }

  end(): void {
    this.cancelEndAtExit?.();
    this.send();
    this.writer?.close();
    this.writer = undefined;
  }

  protected send(): void {
    const messages = this.out.take();
    this.writer?.write(messages);
  }
}

/**
 * `createContext`, with every call also written to a `.vgtrace` file, as are those of contexts that share with it.
 * The file is complete when the last of them closes, or when the process exits.
 */
export function record(file: string, options: ContextOptions): Context {
  if (options.share) throw new RangeError("share cannot be given: the other context's calls are not in the recording");
  const recorder = new Recorder();
  // The context comes first, so that impossible options leave an earlier recording as it was.
  const vg = openContext(options, createRenderer, recorder.makeContext);
  try {
    recorder.start(file, options);
  } catch (error) {
    vg.close();
    throw error;
  }
  return vg;
}
