// Any input in, a tree of elements out.
import { gunzipSync } from 'node:zlib';
import { decodeBuffer } from 'encoding-sniffer';
import { SvgError } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { SvgInput } from '../options.js';
import { adoptTree } from './parsed-tree.js';
import type { Tree } from './tree-builder.js';
import { parseXml } from './xml.js';

/** An XML declaration names its encoding this early. Looking further would find the `<meta>` of embedded HTML. */
const DECODING = { defaultEncoding: 'utf-8', maxBytes: 128 };

export function readTree(input: SvgInput, file: string): Tree {
  if (typeof input === 'string') return parseXml(input, file);
  if (input instanceof ArrayBuffer) return readTree(new Uint8Array(input), file);
  if (ArrayBuffer.isView(input)) return readTree(decodeText(isGzip(input) ? gunzip(input, file) : input), file);
  if ((input as { type?: unknown } | null | undefined)?.type === 'root') return adoptTree(input, file);
  throw new TypeError("an SVG must be given as bytes, as a string or as a tree from 'svg-parser'");
}

export function decodeText({ buffer, byteOffset, length }: Uint8Array): string {
  return decodeBuffer(Buffer.from(buffer, byteOffset, length), DECODING);
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function gunzip(bytes: Uint8Array, file: string): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes });
  } catch (cause) {
    const reason =
      cause instanceof RangeError
        ? `it decompresses to more than ${LIMITS.fileBytes} bytes`
        : `the gzip data is damaged (${(cause as Error).message})`;
    throw new SvgError(reason, file, undefined, { cause });
  }
}
