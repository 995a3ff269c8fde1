// The Unix socket of a server.

import { once } from 'node:events';
import { chmodSync, lstatSync, rmSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';

/** The longest path that every Unix takes. Node would cut a longer one short. */
const MOST_PATH_BYTES = 103;

export async function listenOnUnixSocket(path: string, accept: (socket: Socket) => void): Promise<Server> {
  if (Buffer.byteLength(path) > MOST_PATH_BYTES) {
    throw new RangeError(`a socket's path can have at most ${MOST_PATH_BYTES} bytes, but '${path}' has more`);
  }
  if (await isAbandoned(path)) rmSync(path);
  // A client that has sent its last message may still be waiting for replies.
  const server = createServer({ allowHalfOpen: true }, accept);
  await once(server.listen(path), 'listening');
  chmodSync(path, 0o600);
  return server;
}

/** A server that was killed leaves its socket behind. */
async function isAbandoned(path: string): Promise<boolean> {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSocket()) return false;
  const probe = connect(path);
  try {
    await once(probe, 'connect');
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ECONNREFUSED';
  } finally {
    probe.destroy();
  }
}
