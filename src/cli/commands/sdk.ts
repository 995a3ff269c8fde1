/** `queenvg sdk`: builds the libraries and headers for C programs. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { buildSdk, LIBRARY } from '../../native/sdk/build.js';
import { GENERATED } from '../../native/sdk/headers.js';
import { uninterrupted } from '../interruption.js';

const MORE_HELP = `
CC and CFLAGS choose the compiler and add to its flags.

Example:
  queenvg sdk sdk
  cc clock.c -o clock $(PKG_CONFIG_PATH=sdk/lib/pkgconfig pkg-config --cflags --libs openvg)`;

export function define(command: Command): void {
  command
    .description('build libOpenVG, libEGL and their headers for C programs')
    .argument('<folder>', 'where to put include/ and lib/')
    .addHelpText('after', MORE_HELP)
    .action(sdk);
}

async function sdk(folder: string): Promise<void> {
  requireNoOtherSdk(folder);
  await uninterrupted(() => buildSdk(folder));
}

/** A folder such as /usr or /opt/vc may hold a real GPU's files under the same names. */
function requireNoOtherSdk(folder: string): void {
  const header = join(folder, 'include/VG/openvg.h');
  if (existsSync(header) && readFileSync(header, 'utf8').startsWith(GENERATED)) return;
  const other = [
    LIBRARY,
    'lib/libEGL.so',
    'lib/libEGL.so.1',
    'include/VG',
    'include/EGL',
    'include/GLES',
    'include/bcm_host.h',
  ].find((path) => existsSync(join(folder, path)));
  if (other) throw new Error(`'${join(folder, other)}' is not QueenVG's and would be replaced: choose another folder`);
}
