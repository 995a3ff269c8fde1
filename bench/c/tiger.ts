// The Tiger as a list of single fills and strokes, for both languages.

import { VG } from '../../dist/index.js';
import { TIGER } from '../../src/cli/inputs/generated/tiger.js';

const SEGMENTS: Record<string, number> = { M: VG.MOVE_TO_ABS, L: VG.LINE_TO_ABS, C: VG.CUBIC_TO_ABS, Z: VG.CLOSE_PATH };

export const { width: TIGER_WIDTH, height: TIGER_HEIGHT } = TIGER;

export const DRAWS = TIGER.draws.flatMap(({ cmds, coords, fill, stroke }) => {
  const shape = { segments: Array.from(cmds, (letter) => SEGMENTS[letter]), coords };
  return [
    ...(fill ? [{ ...shape, colour: fill.paint.color, lineWidth: 0 }] : []),
    ...(stroke ? [{ ...shape, colour: stroke.paint.color, lineWidth: stroke.width }] : []),
  ];
});

export function tigerHeader(): string {
  const rows = DRAWS.map(
    ({ segments, coords, colour, lineWidth }) =>
      `{${segments.length}, (VGubyte[]){${segments}}, (VGfloat[]){${coords}}, {${colour}}, ${lineWidth}},\n`,
  );
  const size = `static const double TIGER_WIDTH = ${TIGER_WIDTH}, TIGER_HEIGHT = ${TIGER_HEIGHT};`;
  return `${size}\nstatic Draw tiger[] = {\n${rows.join('')}};\n`;
}
