// The worker that holds a process's sockets, so that they go on while the caller is blocked.

import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { parentPort } from 'node:worker_threads';
import { jsonOf, Kind, MessageSplitter, MOST_WEB_SOCKET_BYTES, writeInPieces } from '../wire/messages.js';
import { LINGER_MS, type LinkEvent, type LinkTask, type Parcel } from './link.js';

async function open({ address, ca }: LinkTask): Promise<Duplex> {
  if ('socket' in address) return connect(address.socket);
  const { WebSocket, createWebSocketStream } = await import('ws');
  return createWebSocketStream(
    new WebSocket(address.webSocket, { ca, perMessageDeflate: false, maxPayload: MOST_WEB_SOCKET_BYTES }),
  );
}

/** A write wakes every thread between here and the one that draws, and that costs more than a frame's calls do. */
function gathering(socket: Duplex): (parcel: Parcel) => void {
  const waiting: Uint8Array[] = [];
  let timer: NodeJS.Timeout | undefined;
  const write = (): void => {
    clearTimeout(timer);
    timer = undefined;
    writeInPieces(socket, waiting.length === 1 ? waiting[0] : Buffer.concat(waiting));
    waiting.length = 0;
  };
  return ({ bytes, mayLinger }) => {
    waiting.push(bytes);
    if (mayLinger) timer ??= setTimeout(write, LINGER_MS);
    else write();
  };
}

function carry(socket: Duplex, { port, pulse }: LinkTask): void {
  const splitter = new MessageSplitter();
  const beat = (): void => {
    Atomics.add(pulse, 0, 1);
    Atomics.notify(pulse, 0);
  };
  const lose = (reason: string): void => {
    port.postMessage(reason satisfies LinkEvent);
    beat();
    socket.destroy();
  };
  socket.on('data', (chunk: Buffer) => {
    try {
      for (const { kind, body } of splitter.split(chunk)) {
        if (kind === Kind.Error) lose((jsonOf({ body }) as { message: string }).message);
        if (kind !== Kind.Reply) continue;
        const reply = body.slice();
        port.postMessage(reply satisfies LinkEvent, [reply.buffer]);
      }
      beat();
    } catch (error) {
      lose((error as Error).message);
    }
  });
  socket.on('error', (error) => lose(`the connection failed: ${error.message}`));
  socket.on('end', () => lose('the server closed the connection'));
  socket.on('close', () => lose('the connection was lost'));
  port.on('message', gathering(socket));
  port.on('close', () => socket.destroy());
}

parentPort?.on('message', (task: LinkTask) => {
  open(task).then(
    (socket) => carry(socket, task),
    (error: unknown) => task.port.postMessage((error as Error).message satisfies LinkEvent),
  );
});
