// The TCP side of a server: the viewer's page, and the WebSockets of viewers and of clients.

import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { type AddressInfo, isIPv6, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { createWebSocketStream, type WebSocket, WebSocketServer } from 'ws';
import { MOST_WEB_SOCKET_BYTES } from '../wire/messages.js';
import { PAGE, PAGE_HEADERS } from '../viewer/page.js';
import type { Viewer } from '../viewer/viewer.js';
import { isToken } from './token.js';

const MOST_CONNECTIONS = 256;
const KEEP_ALIVE_MS = 30_000;

export interface WebOptions {
  /** 0 takes any that is free. */
  readonly port: number;
  /** The default is loopback. */
  readonly host?: string;
  /** In PEM. */
  readonly tls?: { readonly cert: string; readonly key: string };
}

export interface Web {
  /** For `connect`, and for a browser. Both hold the token. */
  readonly url: string;
  readonly viewerUrl: string;
  close(): void;
}

/** Without `accept`, it serves only the page. */
export async function listenOnWeb(
  { port, host = '127.0.0.1', tls }: WebOptions,
  token: string,
  viewer: Viewer,
  accept?: (socket: Duplex) => void,
): Promise<Web> {
  const secure = tls ? 's' : '';
  const server = tls ? https.createServer(tls) : http.createServer();
  const clients = new WebSocketServer({ noServer: true, autoPong: false, maxPayload: MOST_WEB_SOCKET_BYTES });
  const pages = new WebSocketServer({
    noServer: true,
    autoPong: false,
    maxPayload: 16,
    perMessageDeflate: { zlibDeflateOptions: { level: 1 } },
  });
  server.maxConnections = MOST_CONNECTIONS;

  server.on('request', (request: http.IncomingMessage, response: http.ServerResponse) => {
    const { path, guess } = targetOf(request);
    const refuse = (status: number, text: string): unknown =>
      response.writeHead(status, { 'Content-Type': 'text/plain' }).end(text);
    if (path !== '/') refuse(404, 'There is no such page.\n');
    else if (isToken(guess, token)) response.writeHead(200, PAGE_HEADERS).end(PAGE);
    else refuse(401, 'Open the address that the server printed, with its token.\n');
  });

  server.on('upgrade', (request: http.IncomingMessage, socket: Socket, head: Buffer) => {
    const { path, guess } = targetOf(request);
    const { origin, host: ownHost = '' } = request.headers;
    const refuse = (status: number): unknown =>
      socket.end(`HTTP/1.1 ${status} ${http.STATUS_CODES[status] ?? ''}\r\nConnection: close\r\n\r\n`, () =>
        socket.destroy(),
      );
    socket.setKeepAlive(true, KEEP_ALIVE_MS).on('error', () => socket.destroy());
    // Browsers always say which site a script is from. Other programs say nothing.
    if (origin !== undefined && origin !== `http${secure}://${ownHost}`) refuse(403);
    else if (path === '/' && accept)
      clients.handleUpgrade(request, socket, head, (ws) => accept(createWebSocketStream(answeringPings(ws))));
    else if (path !== '/frames') refuse(404);
    else if (isToken(guess, token))
      pages.handleUpgrade(request, socket, head, (ws) => viewer.addPage(answeringPings(ws)));
    else refuse(401);
  });

  await once(server.listen(port, host), 'listening');
  const rest = `${secure}://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/?token=${encodeURIComponent(token)}`;
  return {
    url: `ws${rest}`,
    viewerUrl: `http${rest}`,
    close() {
      server.close();
      server.closeAllConnections();
      for (const page of pages.clients) page.terminate();
    },
  };
}

/** Left to itself, `ws` would queue a pong for every ping of a peer that reads none. */
function answeringPings(socket: WebSocket): WebSocket {
  return socket.on('ping', (data) => socket.bufferedAmount === 0 && socket.pong(data));
}

function targetOf({ url = '' }: http.IncomingMessage): { path: string; guess: string | null } {
  const [path, query] = url.split('?');
  return { path, guess: new URLSearchParams(query).get('token') };
}
