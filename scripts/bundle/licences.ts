// The files that were bundled in, the licences of their packages out.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license: string;
  readonly author?: string;
}

export function licencesOf(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  return ['# The packages that are bundled in this folder\n', ...[...folders].sort().map(noticeOf)].join('\n');
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const { name, version, license, author = name } = JSON.parse(read('package.json')) as Manifest;
  const file = readdirSync(folder).find((found) => /^licen[cs]e/i.test(found));
  const notice = file
    ? read(file).trim()
    : `Copyright ${author}. The package names its licence, but has no file of it.`;
  return `## ${name} ${version} (${license})\n\n${notice}\n`;
}
