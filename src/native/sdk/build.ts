// Builds the C SDK with the system's compiler: headers, one shared library under all its names, and pkg-config files.

import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { replaceFile } from '../replace-file.js';
import { publicHeaders } from './headers.js';
import { stubsSource } from './stubs.js';
import { tablesHeader } from './tables.js';

/** Contents by path. */
type Files = Record<string, string>;

const NATIVE = fileURLToPath(new URL('../../../native', import.meta.url));
export const LIBRARY = 'lib/libOpenVG.so';
const RASPBERRY_PI_NAMES = 'brcmOpenVG brcmEGL brcmGLESv2 GLESv2 bcm_host openmaxil vcos vchiq_arm'.split(' ');
const ALIASES = ['libOpenVG.so.1', 'libEGL.so', 'libEGL.so.1', ...RASPBERRY_PI_NAMES.map((name) => `lib${name}.so`)];
const PACKAGES = ['openvg', 'brcmvg', 'brcmegl', 'bcm_host'];
const FLAGS = '-std=gnu11 -D_GNU_SOURCE -O2 -fPIC -fvisibility=hidden -shared -pthread -Wl,-soname,libOpenVG.so';

function sourceFiles(): Files {
  const written = fs.readdirSync(NATIVE, { recursive: true, encoding: 'utf8' }).filter((path) => /\.[ch]$/.test(path));
  return {
    ...Object.fromEntries(written.map((path) => [path, fs.readFileSync(join(NATIVE, path), 'utf8')])),
    ...publicHeaders(),
    'src/tables.h': tablesHeader(),
    'src/stubs.c': stubsSource(),
  };
}

function compilerCommand(): string[] {
  return `${process.env.CC || 'cc'} ${FLAGS} ${process.env.CFLAGS ?? ''}`.trim().split(/\s+/);
}

function writeAll(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) replaceFile(join(folder, path), (to) => fs.writeFileSync(to, text));
}

async function compile(folder: string, files: Files): Promise<void> {
  const [compiler, ...flags] = compilerCommand();
  const units = Object.keys(files).filter((path) => path.endsWith('.c'));
  writeAll(folder, files);
  try {
    await promisify(execFile)(compiler, [...flags, '-Iinclude', ...units, '-ldl', '-o', 'library'], { cwd: folder });
  } catch (cause) {
    const { code, stderr } = cause as { code: unknown; stderr: string };
    if (code === 'ENOENT')
      throw new Error(`there is no C compiler called '${compiler}': install one, or set CC`, { cause });
    throw new Error(`${compiler} could not build the library: ${stderr}`, { cause });
  }
}

/** Its paths are relative to itself, so the SDK can be moved. */
function packageFile(name: string): string {
  return [
    'prefix=${pcfiledir}/../..\n',
    `Name: ${name}`,
    'Description: OpenVG and EGL, drawn by QueenVG',
    'Version: 1.1',
    'Cflags: -I${prefix}/include',
    'Libs: -L${prefix}/lib -Wl,-rpath,${prefix}/lib -lOpenVG -lEGL\n',
  ].join('\n');
}

/** If the compiler fails, `folder` is left as it was. */
export async function buildSdk(folder: string): Promise<void> {
  const files = sourceFiles();
  const scratch = fs.mkdtempSync(join(tmpdir(), 'queenvg-sdk-'));
  try {
    await compile(scratch, files);
    writeAll(folder, Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith('include'))));
    writeAll(folder, Object.fromEntries(PACKAGES.map((name) => [`lib/pkgconfig/${name}.pc`, packageFile(name)])));
    for (const alias of ALIASES) replaceFile(join(folder, 'lib', alias), (to) => fs.symlinkSync('libOpenVG.so', to));
    replaceFile(join(folder, LIBRARY), (to) => fs.copyFileSync(join(scratch, 'library'), to));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** The folder of an SDK that matches this release, in the user's cache. It is built the first time. */
export async function cachedSdk(): Promise<string> {
  const recipe = JSON.stringify([process.arch, compilerCommand(), sourceFiles()]);
  const name = `sdk-${createHash('sha256').update(recipe).digest('hex').slice(0, 16)}`;
  const folder = resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'queenvg', name);
  if (!fs.existsSync(join(folder, LIBRARY))) await buildSdk(folder);
  return folder;
}
