// The render server. It admits clients, gives each a process, and passes their frames on. It draws nothing itself.

import { resolve } from 'node:path';
import type { Duplex } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { Viewer } from '../viewer/viewer.js';
import { awaitHello, Client, drop } from './client.js';
import type { Frame } from './frame.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';
import type { Request } from './session-process.js';
import { isToken, newToken } from './token.js';
import { listenOnUnixSocket } from './unix.js';
import type { WebOptions } from './web.js';

export interface ServerOptions {
  /** The path of a Unix socket to listen on. */
  readonly socket?: string;
  /** Where to listen for WebSocket clients, and to serve the viewer. */
  readonly web?: WebOptions;
  /** The default is a new, random one. */
  readonly token?: string;
  readonly limits?: Partial<Limits>;
  /** The most real threads that each client gets. */
  readonly hostThreads?: number;
  /** Names the `.vgtrace` file for the calls of each client, counting from 1. */
  readonly record?: (client: number) => string;
  /** Gets every frame of every client, in order. A client is held up until its last frame is dealt with. */
  readonly onFrame?: (frame: Frame, client: number) => void | Promise<void>;
}

export interface RenderServer {
  /** For `connect`: the Unix socket's if there is one. It holds the token. */
  readonly url: string;
  readonly token: string;
  readonly viewerUrl: string | undefined;
  /** Resolves when the clients that it has now are gone, and all that they sent is drawn and dealt with. */
  drained(): Promise<void>;
  close(): Promise<void>;
}

class Clients {
  readonly limits: Limits;
  readonly viewer = new Viewer('QueenVG server', {
    onWaiting: () => this.tellAll('frame'),
    onDeserted: () => this.tellAll('unwatched'),
  });
  private readonly served = new Set<Client>();
  private readonly visits = new Map<Duplex, Promise<void>>();
  private admitted = 0;

  constructor(
    private readonly options: ServerOptions,
    private readonly token: string,
  ) {
    this.limits = { ...DEFAULT_LIMITS, ...options.limits };
  }

  readonly accept = (socket: Duplex): void => {
    socket.on('error', () => socket.destroy());
    const visit = this.admit(socket).catch((error: unknown) => drop(socket, (error as Error).message));
    this.visits.set(
      socket,
      visit.finally(() => this.visits.delete(socket)),
    );
  };

  async drained(): Promise<void> {
    await Promise.all(this.visits.values());
  }

  async stop(): Promise<void> {
    const stopped = [...this.served].map((client) => client.stop());
    for (const socket of this.visits.keys()) drop(socket);
    await Promise.all(stopped);
  }

  private async admit(socket: Duplex): Promise<void> {
    const { limits, served, viewer } = this;
    const { hostThreads, record, onFrame } = this.options;
    const hello = await awaitHello(socket, limits.workSeconds);
    if (!isToken(hello.token, this.token)) throw new Error('the token is wrong');
    if (served.size >= limits.clients) throw new Error(`the server has its limit of ${limits.clients} clients`);

    const id = ++this.admitted;
    const everyFrame = onFrame !== undefined;
    const task = { limits, hostThreads, record: record?.(id), everyFrame, isWatched: everyFrame || viewer.isWatched };
    let dealtWith = Promise.resolve();
    const client: Client = new Client(socket, hello, task, (frame) => {
      viewer.show([{ id, name: hello.name ?? `Client ${id}`, frame }]);
      if (onFrame === undefined) return;
      dealtWith = (async () => onFrame(frame, id))().then(
        () => client.tell('frame'),
        (error: unknown) => client.stop((error as Error).message),
      );
    });
    if (everyFrame || viewer.isWaiting) client.tell('frame');
    served.add(client);
    await client.finished;
    served.delete(client);
    viewer.retire(id);
    await dealtWith;
  }

  private tellAll(request: Request): void {
    if (this.options.onFrame === undefined) for (const client of this.served) client.tell(request);
  }
}

export async function startServer(options: ServerOptions): Promise<RenderServer> {
  const { token = newToken() } = options;
  if (options.socket === undefined && options.web === undefined)
    throw new RangeError('a server needs a socket or a port');
  const clients = new Clients(options, token);
  const path = options.socket && resolve(options.socket);
  const unix = path ? await listenOnUnixSocket(path, clients.accept) : undefined;
  try {
    const web =
      options.web && (await (await import('./web.js')).listenOnWeb(options.web, token, clients.viewer, clients.accept));
    return {
      url: path ? `unix://${pathToFileURL(path).pathname}?token=${encodeURIComponent(token)}` : (web?.url ?? ''),
      token,
      viewerUrl: web?.viewerUrl,
      drained: () => clients.drained(),
      close() {
        unix?.close();
        web?.close();
        return clients.stop();
      },
    };
  } catch (error) {
    unix?.close();
    throw error;
  }
}
