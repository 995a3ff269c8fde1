/** A file, a folder or a pattern in, the SVG files that it names out. */
import * as fs from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { FileSystemAdapter } from 'tinyglobby';
import { reasonFor } from '../files.js';

/** A file to draw, and the part of its path that is kept under the output folder. */
export interface Found {
  readonly input: string;
  readonly kept: string;
}

const SVG_NAME = /\.svgz?$/i;
/** From the first folder or file name of a pattern that has a wildcard. */
const WILD_PART = /[^/]*[*?[{(].*/s;

/** A name that exists is never taken for a pattern. One that is neither fails later, when it is read. */
export async function findInputs(name: string, faults: string[]): Promise<Found[]> {
  const namesFolder = isFolder(name);
  if (!namesFolder && (fs.existsSync(name) || !WILD_PART.test(name))) return [{ input: name, kept: basename(name) }];

  const { globSync } = await import('tinyglobby');
  const [folder, pattern] = namesFolder ? [name, '**'] : splitPattern(name);
  const base = pattern.replace(WILD_PART, '');
  const found = globSync(pattern, { cwd: folder, fs: reporting(faults) })
    .filter((file) => SVG_NAME.test(file))
    .sort()
    .map((file) => ({ input: join(folder, file), kept: relative(base, file) }));
  if (found.length === 0) faults.push(`cannot draw '${name}': it holds no .svg or .svgz file`);
  return found;
}

function isFolder(name: string): boolean {
  return fs.existsSync(name) && fs.statSync(name).isDirectory();
}

/** The longest start that is a folder, such as `icons (1)/`, and the rest. */
function splitPattern(name: string): [folder: string, pattern: string] {
  const whole = process.platform === 'win32' ? name.replaceAll('\\', '/') : name;
  const starts = Array.from(whole.matchAll(/\//g), ({ index }) => whole.slice(0, index + 1));
  const folder = starts.findLast(isFolder) ?? '';
  return [folder || '.', whole.slice(folder.length)];
}

/** tinyglobby passes over what it cannot read. Here a folder is a fault, and a broken link is a file that will fail. */
function reporting(faults: string[]): FileSystemAdapter {
  const readdirSync = (folder: string, options: { withFileTypes: true }): fs.Dirent[] => {
    try {
      return fs.readdirSync(folder, options);
    } catch (error) {
      if (fs.existsSync(folder)) faults.push(`cannot read '${folder}': ${reasonFor(error)}`);
      return [];
    }
  };
  // A broken link resolves to itself, and `lstat` then finds that it is no folder.
  const realpathSync = (path: string): string => (fs.existsSync(path) ? fs.realpathSync(path) : path);
  return { readdirSync, realpathSync, statSync: fs.lstatSync } as FileSystemAdapter;
}
