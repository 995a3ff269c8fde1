/** Installs the lockfile's packages, unless they are all there already. */
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { runShell } from './run.js';

export function ensureInstalled() {
  const missing = firstMissingPackage();
  if (missing === undefined) return;
  // npm would empty the link's target, which other checkouts may be using.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Error(`node_modules is a link to a folder without ${missing}; install there, or remove the link`);
  }
  console.error('Installing packages');
  runShell('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}

function firstMissingPackage() {
  for (const [folder, { version, optional }] of Object.entries(readJson('package-lock.json').packages)) {
    if (folder === '' || optional) continue;
    const manifest = `${folder}/package.json`;
    if (!existsSync(manifest) || readJson(manifest).version !== version) {
      return `${folder.split('node_modules/').at(-1)}@${version}`;
    }
  }
  return undefined;
}

function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}
