// Reading pixels from the servers that hold them.

import { intersect } from '../../driver/rects.js';
import type { Rect } from '../../driver/renderer.js';
import { wireFunction, type WireFunction } from '../wire/functions.js';
import { Kind, ProtocolError } from '../wire/messages.js';
import { bandsOf, type PackedRows, rowBytesOf, type Transfer, unpackRows } from '../wire/rows.js';
import { MessageWriter } from '../wire/writer.js';
import type { Channel } from './channel.js';

export const READ_PIXELS = wireFunction('vgReadPixels');
export const GET_IMAGE_SUB_DATA = wireFunction('vgGetImageSubData');

/** Before the rows in a reply: the result and the size. */
const REPLY_HEADER_BYTES = 8;

export type UseOfHolder = (channel: Channel, held: Rect) => void;

/** Asks each server only for what it holds, so that the rest of the caller's memory stays as it was. */
export function read(fn: WireFunction, transfer: Transfer, eachHolder: (use: UseOfHolder) => void): void {
  const { area, pixels } = transfer;
  const pieces: PackedRows[] = [];
  eachHolder((channel, held) => {
    const part = intersect(area, held);
    if (part) for (const band of bandsOf(part, pixels.format)) pieces.push(readBand(channel, fn, transfer, band));
  });
  unpackRows(pieces, area, pixels);
}

function readBand(
  channel: Channel,
  fn: WireFunction,
  { subject, pixels: { format } }: Transfer,
  band: Rect,
): PackedRows {
  const { x, y, width, height } = band;
  const rowBytes = rowBytesOf(format, width);
  const size = rowBytes * height;
  const ask = new MessageWriter().begin(Kind.Ask);
  for (const word of [fn.id, ...subject, size, 0, rowBytes, format.code, x, y, width, height]) ask.int(word as number);
  const rows = channel.ask(ask.take()).subarray(REPLY_HEADER_BYTES);
  if (rows.length < size) throw new ProtocolError(`the server sent ${rows.length} bytes of pixels, not ${size}`);
  return { ...band, rows };
}
