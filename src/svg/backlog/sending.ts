// Which orders are worth a message to a helper, and reach it unchanged.
import { isProxy } from 'node:util/types';
import { isSmall } from '../../scene/kept-context.js';
import type { Order } from '../picture.js';

/** A longer file is seldom small at its own size, and a helper would read all of it to find that out. */
const LONGEST_UNSIZED_FILE = 1 << 17;
/** The options, and the lists and tables in them. */
const OPTION_LEVELS = 2;

/** A tree or a font's bytes would cost more to send than to use. A caller who gives `hostThreads` has chosen for itself. */
export function suitsHelper({ input, options }: Order): boolean {
  if (!(typeof input === 'string' || input instanceof Uint8Array || input instanceof ArrayBuffer)) return false;
  if (!isPlainData(options, OPTION_LEVELS) || options.hostThreads !== undefined) return false;
  const side = options.width ?? options.height;
  if (side !== undefined) return isSmall({ width: side, height: options.height ?? side });
  return (typeof input === 'string' ? input.length : input.byteLength) <= LONGEST_UNSIZED_FILE;
}

/** A message loses what an object inherits or hides. */
function isPlainData(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function';
  if (levels === 0 || isProxy(value)) return false;
  const members = Object.values(value);
  const isRecord =
    Object.getPrototypeOf(value) === Object.prototype && Reflect.ownKeys(value).length === members.length;
  return (isRecord || Array.isArray(value)) && members.every((member) => isPlainData(member, levels - 1));
}

/** A message would take along the whole buffer that a view is of. */
export function withOwnBytes({ input, options }: Order): Order {
  return { input: input instanceof Uint8Array ? new Uint8Array(input) : input, options };
}
