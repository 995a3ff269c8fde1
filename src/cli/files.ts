/** Reading and writing the user's files. A failure names the file and the cause, and a write is all or nothing. */
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';
import { FATAL_SIGNALS, letSignalsIn } from './interruption.js';

/** A file's bytes: all at once, or in pieces as they are made. */
export type Contents = Uint8Array | AsyncIterable<Uint8Array>;

const STANDARD_OUTPUT = 1;

export function readInput<T>(file: string, decode: (bytes: Uint8Array) => T): T {
  return attempt(`read '${file}'`, () => decode(fs.readFileSync(file)));
}

/** `action` reads on from "cannot". */
export function attempt<T>(action: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`cannot ${action}: ${reasonFor(cause)}`, { cause });
  }
}

export async function writeOutput(file: string, bytes: Contents): Promise<void> {
  try {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    if (existing === undefined) {
      await writeThenRename(file, bytes);
    } else if (isStandardOutput(existing)) {
      // A socket cannot be opened by name, and a file would be replaced behind the back of whoever holds it open.
      await pipeline(piecesOf(bytes), process.stdout, { end: false });
    } else if (existing.isFile()) {
      // A rename would get past a read-only file, and would replace a link rather than its target.
      fs.accessSync(file, fs.constants.W_OK);
      await writeThenRename(fs.realpathSync(file), bytes, existing.mode);
    } else {
      // A pipe or a device must stay what it is. A folder fails here.
      await fs.promises.writeFile(file, bytes);
    }
  } catch (cause) {
    throw new Error(`cannot write '${file}': ${reasonFor(cause)}`, { cause });
  }
}

function piecesOf(contents: Contents): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  return contents instanceof Uint8Array ? [contents] : contents;
}

function isStandardOutput({ dev, ino }: fs.Stats): boolean {
  const output = fs.fstatSync(STANDARD_OUTPUT);
  return output.dev === dev && output.ino === ino;
}

const madeFolders = new Set<string>();

export function makeFolder(folder: string): void {
  if (madeFolders.has(folder)) return;
  attempt(`make the folder '${folder}'`, () => fs.mkdirSync(folder, { recursive: true }));
  madeFolders.add(folder);
}

export function isSameFile(a: string, b: string): boolean {
  return fs.existsSync(a) && fs.existsSync(b) && fs.realpathSync(a) === fs.realpathSync(b);
}

/** The temporary files of the writes in progress. */
const unfinished = new Set<string>();
let isListening = false;

/** The listeners outlast the write, because a signal that came just as they were removed would be lost. */
function listenForSignals(): void {
  if (!isListening) for (const signal of FATAL_SIGNALS) process.prependListener(signal, discardAndDie);
  isListening = true;
}

/** For the start of long, synchronous work, whose end a listener would keep Ctrl-C waiting for. */
export async function stopListeningForSignals(): Promise<void> {
  if (!isListening) return;
  await letSignalsIn();
  if (unfinished.size > 0) return;
  for (const signal of FATAL_SIGNALS) process.off(signal, discardAndDie);
  isListening = false;
}

/** A command that listens for the signal itself is stopping in good order, and finishes its write first. */
function discardAndDie(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  for (const temporary of unfinished) fs.rmSync(temporary, { force: true });
  process.off(signal, discardAndDie).kill(process.pid, signal);
}

async function writeThenRename(file: string, bytes: Contents, mode?: number): Promise<void> {
  const temporary = join(dirname(file), `.queenvg-${Math.random().toString(36).slice(2)}.tmp`);
  listenForSignals();
  unfinished.add(temporary);
  try {
    const descriptor = fs.openSync(temporary, 'wx');
    try {
      if (mode !== undefined) fs.fchmodSync(descriptor, mode);
      for await (const piece of piecesOf(bytes)) {
        // The thread pool would take longer to answer than a small write does.
        fs.writeFileSync(descriptor, piece);
        await letSignalsIn();
      }
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, file);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw error;
  } finally {
    unfinished.delete(temporary);
    if (unfinished.size === 0) await letSignalsIn();
  }
}

/** The system's own words, without Node's error code, call and path. */
export function reasonFor(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message.replace(/\s+/g, ' ');
}
