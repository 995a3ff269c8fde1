// The bytes that a link stands for: those of a `data:` URL, or of a file under the root folder. Never the network's.
import fs from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LIMITS } from '../limits.js';
import type { LoadOptions } from '../options.js';

export type Folders = Pick<LoadOptions, 'baseDir' | 'rootDir'>;

export interface LinkedBytes {
  readonly bytes: Uint8Array;
  /** The file, with symbolic links resolved. A `data:` URL has none. */
  readonly path?: string;
}

/** A scheme has two letters or more, and a Windows drive has one. */
const REMOTE = /^(?!file:)(?:[a-z][a-z\d+.-]+:|[/\\]{2})/i;
const LONGEST_SHOWN = 60;

/** A link as a message shows it. */
export function describeLink(link: string): string {
  const isData = /^\s*data:/i.test(link);
  return `'${isData && link.length > LONGEST_SHOWN ? `${link.trim().slice(0, LONGEST_SHOWN / 2)}...` : link}'`;
}

/** Throws an Error whose message says why the link cannot be read. */
export async function readLink(given: string, { baseDir, rootDir = baseDir }: Folders): Promise<LinkedBytes> {
  const link = given.trim();
  if (/^data:/i.test(link)) return { bytes: dataOf(link) };
  if (REMOTE.test(link)) throw new Error('nothing is fetched from a network');
  if (rootDir === undefined) throw new Error('linked files are read only if baseDir or rootDir is given');

  // Node loads these when they are first asked for, and most files have no links.
  const { readFile, realpath, stat } = fs.promises;
  const name = /^file:/i.test(link) ? fileURLToPath(link) : percentDecoded(link.replace(/[?#].*/, ''));
  const target = resolve(baseDir ?? rootDir, name);
  const path = await realpath(target).catch(() => undefined);
  // Whether a file outside the root exists is not given away either.
  if (path === undefined ? !isUnder(rootDir, target) : !isUnder(await realpath(rootDir), path)) {
    throw new Error(`it lies outside ${resolve(rootDir)}`);
  }
  const status = path === undefined ? undefined : await stat(path);
  if (path === undefined || !status?.isFile()) throw new Error('there is no such file');
  if (status.size > LIMITS.fileBytes) throw new Error(`it has more than ${LIMITS.fileBytes} bytes`);
  return { bytes: await readFile(path), path };
}

export function isUnder(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function dataOf(url: string): Uint8Array {
  const comma = url.indexOf(',');
  const body = url.slice(comma + 1);
  if (/;\s*base64\s*$/i.test(url.slice(0, comma))) return Buffer.from(percentDecoded(body), 'base64');
  return unescaped(body);
}

/** A percent sign that starts no escape stands for itself. */
function unescaped(text: string): Buffer {
  const asBytes = Buffer.from(text).toString('latin1');
  return Buffer.from(
    asBytes.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  );
}

export function percentDecoded(text: string): string {
  return text.includes('%') ? unescaped(text).toString() : text;
}
