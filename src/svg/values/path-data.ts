// SVG path data in, a geometry out. On an error it keeps the segments that came before, as SVG requires.
import { GeometryBuilder } from '../../scene/geometry-builder.js';
import type { Geometry } from '../../scene/geometry.js';
import { CASE_BIT, isLetter, Scanner } from './scanner.js';

const [M, L, H, V, C, S, Q, T, A, Z] = Array.from('mlhvcsqtaz', (letter) => letter.charCodeAt(0));

/** The numbers of one segment. */
const given = new Float64Array(7);
const path = new GeometryBuilder();

export function parsePathData(text: string): Geometry {
  const scanner = new Scanner(text);
  if ((scanner.peek() | CASE_BIT) !== M) return path.build();
  let command = M;
  let relative = false;
  // The last curve's command and its last control point, which a smooth curve reflects.
  let previous = M;
  let controlX = 0;
  let controlY = 0;

  for (let code = scanner.peek(); code !== 0; code = scanner.peek(), previous = command) {
    if (isLetter(code)) {
      command = code | CASE_BIT;
      relative = code === command;
      scanner.skip();
    } else if (command === Z) break;
    else if (command === M) command = L;

    const { x, y } = path;
    const baseX = relative ? x : 0;
    const baseY = relative ? y : 0;
    if (command === C || command === S) {
      if (!scanner.numbers(given, command === C ? 0 : 2, 6)) break;
      const reflects = previous === C || previous === S;
      const x1 = command === C ? baseX + given[0] : reflects ? 2 * x - controlX : x;
      const y1 = command === C ? baseY + given[1] : reflects ? 2 * y - controlY : y;
      controlX = baseX + given[2];
      controlY = baseY + given[3];
      path.cubicTo(x1, y1, controlX, controlY, baseX + given[4], baseY + given[5]);
    } else if (command === L || command === M || command === H || command === V) {
      if (!scanner.numbers(given, command === V ? 1 : 0, command === H ? 1 : 2)) break;
      const endX = command === V ? x : baseX + given[0];
      const endY = command === H ? y : baseY + given[1];
      if (command === M) path.moveTo(endX, endY);
      else path.lineTo(endX, endY);
    } else if (command === Z) {
      path.close();
    } else if (command === Q || command === T) {
      if (!scanner.numbers(given, command === Q ? 0 : 2, 4)) break;
      const reflects = previous === Q || previous === T;
      controlX = command === Q ? baseX + given[0] : reflects ? 2 * x - controlX : x;
      controlY = command === Q ? baseY + given[1] : reflects ? 2 * y - controlY : y;
      path.quadTo(controlX, controlY, baseX + given[2], baseY + given[3]);
    } else if (command === A && scanArc(scanner)) {
      path.arcTo(given[0], given[1], given[2], given[3] === 1, given[4] === 1, baseX + given[5], baseY + given[6]);
    } else break;
  }
  return path.build();
}

function scanArc(scanner: Scanner): boolean {
  if (!scanner.numbers(given, 0, 3)) return false;
  given[3] = scanner.flag();
  given[4] = scanner.flag();
  return !Number.isNaN(given[3] + given[4]) && scanner.numbers(given, 5, 7);
}
