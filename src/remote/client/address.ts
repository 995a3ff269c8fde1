// A server's URL: `ws://host:port/?token=…`, the same with `wss:`, or `unix:///path?token=…`.

import { unescape } from 'node:querystring';

export type Address = { readonly token: string } & ({ readonly socket: string } | { readonly webSocket: string });

/** No message repeats the URL, since it holds the token. */
export function addressOf(text: string, name = "a server's URL"): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !['ws:', 'wss:', 'unix:'].includes(url.protocol)) {
    throw new RangeError(`${name} must start with ws://, wss:// or unix://, as \`queenvg serve\` prints it`);
  }
  const token = url.searchParams.get('token');
  if (!token) throw new RangeError(`${name} must end with ?token=, as \`queenvg serve\` prints it`);
  if (url.protocol === 'unix:') return { token, socket: unescape(url.pathname) };
  return { token, webSocket: url.origin + url.pathname };
}

export function describeAddress(address: Address): string {
  return 'socket' in address ? address.socket : address.webSocket;
}
