// The examples in the manual, and a folder with every file that they name.

import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { record } from '../../src/index.js';
import { scratchFolder } from '../scratch.js';
import { fontFile } from '../support/fonts.js';

export const ROOT = join(import.meta.dirname, '../..');

const DOCS = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
export const PAGES = ['README.md', 'CONTRIBUTING.md', ...DOCS.map((name) => `docs/${name}`)].map((name) => ({
  name,
  text: readFileSync(join(ROOT, name), 'utf8'),
}));

/** Every fenced block. Its `kind` is what follows the opening fence. */
export const BLOCKS = PAGES.flatMap(({ name, text }) =>
  Array.from(text.matchAll(/^ *```(.*?)\r?\n(.*?)^ *```/gms), ({ index, 1: kind, 2: code }) => ({
    place: `${name}:${text.slice(0, index).split('\n').length}`,
    kind,
    code,
  })),
);

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">
  <rect width="64" height="32" rx="8" fill="teal"/></svg>`;

export function readersFolder() {
  const folder = scratchFolder();
  const place = (name) => (mkdirSync(dirname(join(folder, name)), { recursive: true }), join(folder, name));
  for (const name of ['assets', 'examples']) cpSync(join(ROOT, name), place(name), { recursive: true });
  for (const name of ['logo.svg', 'chart.svg', 'icons/a.svg', 'logos/old/b.svg']) writeFileSync(place(name), LOGO);
  for (const name of ['a.png', 'b.png', 'before.png', 'after.png'])
    copyFileSync(join(ROOT, 'docs/tiger.png'), place(name));
  for (const name of ['Inter.ttf', 'fonts/serif.ttf']) copyFileSync(fontFile('Serif'), place(name));
  const vg = record(place('app.vgtrace'), { width: 64, height: 48 });
  for (let frame = 0; frame < 10; frame++) {
    vg.clear(frame, 0, 8, 8);
    vg.present();
  }
  vg.close();
  return folder;
}
