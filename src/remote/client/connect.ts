// `connect`: a context whose drawing is done by a server.

import type { Surface } from '../../driver/renderer.js';
import { resolveMachine } from '../../gpgpu-sim/machine.js';
import type { Context } from '../../vg-api/context.js';
import { openContext } from '../../vg-api/open-context.js';
import { type ContextOptions, resolveSettings } from '../../vg-api/options.js';
import { portableOptions } from '../wire/hello.js';
import { addressOf } from './address.js';
import { Channel, type Dispatch } from './channel.js';
import type { LinkOptions } from './link.js';
import type { UseOfHolder } from './reads.js';
import { RemoteStream } from './remote-stream.js';
import { shadowRenderer } from './shadow-renderer.js';

export interface ConnectOptions extends ContextOptions, LinkOptions {
  /** What the server's viewer calls this client. */
  readonly name?: string;
}

class ServerStream extends RemoteStream {
  constructor(private readonly channel: Channel) {
    super();
  }

  protected send(dispatch?: Dispatch): void {
    this.channel.send(this.out.take(), dispatch);
  }

  protected eachChannel(use: (channel: Channel) => void): void {
    use(this.channel);
  }

  protected gather({ region }: Surface, use: UseOfHolder): void {
    use(this.channel, region);
  }

  protected disconnect(): void {
    this.channel.close();
  }
}

/** Refuses impossible options before any server is troubled with them. Returns those that are the context's. */
export function contextOptionsOf(all: ConnectOptions): ContextOptions {
  if (all.share)
    throw new RangeError('share cannot be given here: pass a remote context to createContext as its share');
  if (all.simulator) throw new RangeError('simulator cannot be given here: record the calls, and time the recording');
  const options = { ...all, name: undefined, ca: undefined, timeout: undefined };
  resolveSettings(options);
  resolveMachine(options);
  return options;
}

/**
 * `createContext` on a server, whose `url` is the one that `queenvg serve` prints. Calls are checked here and queued;
 * only `finish`, reads of pixels and `statistics` wait for the server. End each frame with `present`.
 *
 * @throws ConnectionError here, or from any later call that needs the server, if it cannot be reached.
 */
export async function connect(url: string, options: ConnectOptions): Promise<Context> {
  const own = contextOptionsOf(options);
  const channel = new Channel(addressOf(url), { options: portableOptions(own), name: options.name }, options);
  await channel.opened();
  const stream = new ServerStream(channel);
  return openContext(own, () => shadowRenderer(stream), stream.makeContext);
}
