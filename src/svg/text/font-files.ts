// Font options in, a font book out. A file or folder is read once for the process, and again only if it has changed.
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { FontBook, type FontBytes, Shelf } from '../../scene/text/font-book.js';
import type { ReadBytes } from '../../scene/text/sfnt.js';
import { Typeface } from '../../scene/text/typeface.js';
import type { FontOptions } from '../options.js';
import { unpacked } from './woff.js';

const FONT_NAME = /\.(tt[fc]|ot[fc])$/i;

const shelvesByPath = new Map<string, { readonly modified: number; readonly shelf: Shelf }>();
const shelvesByBytes = new WeakMap<FontBytes, Shelf>();
let systemShelf: Shelf | undefined;

export async function openFontBook(options: FontOptions): Promise<FontBook> {
  const { fonts = [], systemFonts = true, genericFamilies } = options;
  const shelves = await Promise.all(fonts.map(shelfOf));
  const given = shelves.length === 1 ? shelves[0] : new Shelf(shelves.flatMap(({ faces }) => faces));
  const system = (): Shelf => (systemShelf ??= new Shelf(systemFolders().flatMap(facesUnder)));
  return new FontBook([() => given, ...(systemFonts ? [system] : [])], genericFamilies);
}

async function shelfOf(font: string | FontBytes): Promise<Shelf> {
  try {
    if (typeof font === 'string') return await shelfAt(resolve(font));
    const shelf = shelvesByBytes.get(font) ?? new Shelf(Typeface.allInBytes(await unpacked(new Uint8Array(font))));
    shelvesByBytes.set(font, shelf);
    return shelf;
  } catch (cause) {
    const name = typeof font === 'string' ? `'${font}'` : 'that was given as bytes';
    throw new Error(`cannot read the font ${name}: ${(cause as Error).message}`, { cause });
  }
}

async function shelfAt(path: string): Promise<Shelf> {
  const status = statSync(path, { throwIfNoEntry: false });
  if (status === undefined) throw new Error('there is no such file or folder');
  const known = shelvesByPath.get(path);
  if (known?.modified === status.mtimeMs) return known.shelf;
  const faces = status.isDirectory() ? facesUnder(path) : Typeface.allInBytes(await unpacked(readFileSync(path)));
  if (faces.length === 0) throw new Error('it holds no TrueType or OpenType font');
  const shelf = new Shelf(faces);
  shelvesByPath.set(path, { modified: status.mtimeMs, shelf });
  return shelf;
}

/** Whatever cannot be read is passed over: one damaged font must not cost the others. */
function facesUnder(folder: string): Typeface[] {
  const orNone = <Item>(list: () => Item[]): Item[] => {
    try {
      return list();
    } catch {
      return [];
    }
  };
  return orNone(() => readdirSync(folder, { withFileTypes: true }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return facesUnder(path);
      return FONT_NAME.test(path) ? orNone(() => Typeface.allIn(readerOf(path))) : [];
    });
}

function readerOf(path: string): ReadBytes {
  return (offset, length) => {
    const file = openSync(path, 'r');
    try {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fstatSync(file).size - offset)));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, offset));
    } finally {
      closeSync(file);
    }
  };
}

function systemFolders(): string[] {
  const home = homedir();
  const {
    SystemRoot = 'C:\\Windows',
    LOCALAPPDATA = join(home, 'AppData/Local'),
    XDG_DATA_HOME = join(home, '.local/share'),
  } = process.env;
  switch (process.platform) {
    case 'win32':
      return [join(SystemRoot, 'Fonts'), join(LOCALAPPDATA, 'Microsoft/Windows/Fonts')];
    case 'darwin':
      return [join(home, 'Library/Fonts'), '/Library/Fonts', '/System/Library/Fonts'];
    default:
      return [join(XDG_DATA_HOME, 'fonts'), join(home, '.fonts'), '/usr/local/share/fonts', '/usr/share/fonts'];
  }
}
