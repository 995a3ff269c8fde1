// The first message of a connection or a recording.

import type { Rect } from '../../driver/renderer.js';
import type { ContextOptions } from '../../vg-api/options.js';
import { jsonOf, Kind, type Message, PROTOCOL_VERSION, ProtocolError } from './messages.js';

export const MOST_HELLO_BYTES = 4096;

export interface Hello {
  readonly protocol: number;
  /** For the first context. With `errors: 'record'` the calls run with C's sticky errors. */
  readonly options: ContextOptions;
  readonly token?: string;
  /** What a viewer calls the client. */
  readonly name?: string;
  /** The part of the surface that frames show, with y up, if that is not all that the server holds. */
  readonly shown?: Rect;
  /** Whether the server is to send `Alive` messages. */
  readonly heartbeat?: boolean;
}

export function helloOf(message: Message): Hello {
  if (message.kind !== Kind.Hello) throw new ProtocolError('the first message must be a Hello');
  const hello = jsonOf(message) as Record<keyof Hello, unknown>;
  if (hello.protocol !== PROTOCOL_VERSION) {
    throw new ProtocolError(`the protocol must be ${PROTOCOL_VERSION}, not ${JSON.stringify(hello.protocol)}`);
  }
  if (hello.name !== undefined && typeof hello.name !== 'string') throw new ProtocolError('a name must be a string');
  const { x, y, width, height } = { ...(hello.shown as Rect | null | undefined) };
  if (hello.shown !== undefined && ![x, y, width, height].every(Number.isInteger)) {
    throw new ProtocolError('shown must be a rectangle of whole pixels');
  }
  return { ...(hello as Hello), options: receivedOptions(hello.options) };
}

/** JSON can hold what no option can be: a null, or an object in the place of a live one. The rest are checked in use. */
export function receivedOptions(options: unknown): ContextOptions {
  if (typeof options !== 'object' || options === null) throw new ProtocolError('options must be an object');
  for (const [name, value] of Object.entries(options)) {
    if (value === null || name === 'share' || name === 'simulator') {
      throw new ProtocolError(`the option ${JSON.stringify(name)} cannot be ${value === null ? 'null' : 'sent'}`);
    }
  }
  return options as ContextOptions;
}

/** What a player needs of a validating client's options. It is sent only calls that succeeded. */
export function portableOptions(options: ContextOptions): ContextOptions {
  return { ...options, share: undefined, simulator: undefined, errors: undefined };
}
