// Any input in, a tree of elements out.
import { gunzipSync } from 'node:zlib';
import { decodeBuffer } from 'encoding-sniffer';
import { SvgError } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { SvgInput } from '../options.js';
import { adoptTree } from './parsed-tree.js';
import { parsePlainXml } from './plain-xml.js';
import type { Tree } from './tree-builder.js';
import { parseXml } from './xml.js';

/** An XML declaration names its encoding this early. Looking further would find the `<meta>` of embedded HTML. */
const DECODING = { defaultEncoding: 'utf-8', maxBytes: 128 };
/** A start that may mean another encoding: a byte order mark, wide characters, or a declaration. */
const SIGN_OF_ENCODING = /^[\xef\xfe\xff]|\0|(?:encoding|charset)(?!=["']utf-8["'])/i;

export function readTree(input: SvgInput, file: string): Tree {
  if (typeof input === 'string') return parsePlainXml(input, file) ?? parseXml(input, file);
  if (input instanceof ArrayBuffer) return readTree(new Uint8Array(input), file);
  if (ArrayBuffer.isView(input)) return readTree(decodeText(isGzip(input) ? gunzip(input, file) : input), file);
  if ((input as { type?: unknown } | null | undefined)?.type === 'root') return adoptTree(input, file);
  throw new TypeError("an SVG must be given as bytes, as a string or as a tree from 'svg-parser'");
}

export function decodeText({ buffer, byteOffset, length }: Uint8Array): string {
  const bytes = Buffer.from(buffer, byteOffset, length);
  const isPlain = !SIGN_OF_ENCODING.test(bytes.toString('latin1', 0, DECODING.maxBytes));
  // The library takes longer to load than a small picture takes to read.
  return isPlain ? bytes.toString() : decodeBuffer(bytes, DECODING);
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
