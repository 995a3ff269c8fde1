/** An SVG file, or standard input, drawn as a scene. */
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Scene } from '../../scene/scene.js';
import { isUnder } from '../../svg/document/links.js';
import { openDocument } from '../../svg/document/open.js';
import { drawingOf, type SvgDrawing } from '../../svg/load.js';
import { readInput } from '../files.js';
import { type Input, type InputFlags, STANDARD_INPUT } from './input.js';

export async function openSvg(name: string, { lenient, font: fonts, systemFonts }: InputFlags): Promise<() => Input> {
  const isPiped = name === STANDARD_INPUT;
  const bytes = isPiped ? await buffer(process.stdin) : readInput(name, (read) => read);
  const baseDir = dirname(resolve(name));
  const rootDir = isUnder(process.cwd(), baseDir) ? process.cwd() : baseDir;
  const fileName = isPiped ? 'standard input' : name;
  const document = await openDocument(bytes, { fileName, baseDir, rootDir, lenient, fonts, systemFonts });
  return () => inputOf(drawingOf(document));
}

function inputOf({ root, width, height, warnings, linkedFiles }: SvgDrawing): Input {
  return {
    width,
    height,
    warnings,
    linkedFiles,
    isScene: true,
    background: [0, 0, 0, 0],
    draw(vg, [across, , , , up, , left, top]) {
      root.transform = [across, 0, 0, -up, left, vg.height - top];
      const scene = new Scene(vg, root, { drawnOnce: true });
      scene.draw();
      scene.close();
    },
  };
}
