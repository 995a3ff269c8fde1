/** The DejaVu fonts from npm, so that no test depends on what is installed. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const FONT_FOLDER = dirname(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'));

export const fontFile = (name) => join(FONT_FOLDER, `DejaVu${name}.ttf`);
