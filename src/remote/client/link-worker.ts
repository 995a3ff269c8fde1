// The worker that holds a process's sockets, so that they go on while the caller is blocked.

import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { parentPort } from 'node:worker_threads';
import { jsonOf, Kind, MessageSplitter, MOST_WEB_SOCKET_BYTES } from '../wire/messages.js';
import type { LinkEvent, LinkTask } from './link.js';

async function open({ address, ca }: LinkTask): Promise<Duplex> {
  if ('socket' in address) return connect(address.socket);
  const { WebSocket, createWebSocketStream } = await import('ws');
  return createWebSocketStream(new WebSocket(address.webSocket, { ca, perMessageDeflate: false }));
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
  port.on('message', (bytes: Uint8Array) => {
    for (let at = 0; at < bytes.length; at += MOST_WEB_SOCKET_BYTES) {
      socket.write(bytes.subarray(at, at + MOST_WEB_SOCKET_BYTES));
    }
  });
  port.on('close', () => socket.destroy());
}

parentPort?.on('message', (task: LinkTask) => {
  open(task).then(
    (socket) => carry(socket, task),
    (error: unknown) => task.port.postMessage((error as Error).message satisfies LinkEvent),
  );
});
