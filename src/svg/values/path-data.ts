// SVG path data in, a geometry out. On an error it keeps the segments that came before, as SVG requires.
import { type Geometry, GeometryBuilder } from '../../scene/geometry.js';
import { CASE_BIT, isLetter, Scanner } from './scanner.js';

const [M, L, H, V, C, S, Q, T, A, Z] = Array.from('mlhvcsqtaz', (letter) => letter.charCodeAt(0));

export function parsePathData(text: string): Geometry {
  const scanner = new Scanner(text);
  const path = new GeometryBuilder();
  if ((scanner.peek() | CASE_BIT) !== M) return path.build();
  let command = M;
  let relative = false;
  // The last curve's command and its last control point, which a smooth curve reflects.
  let previous = M;
  let controlX = 0;
  let controlY = 0;

  while (!scanner.done) {
    const code = scanner.peek();
    if (isLetter(code)) {
      command = code | CASE_BIT;
      relative = code === command;
      scanner.at++;
      scanner.skipSpace();
    } else if (command === Z) break;
    else if (command === M) command = L;

    const baseX = relative ? path.x : 0;
    const baseY = relative ? path.y : 0;
    if (command === C || command === S) {
      const reflects = previous === C || previous === S;
      const x1 = command === C ? baseX + scanner.next() : reflects ? 2 * path.x - controlX : path.x;
      const y1 = command === C ? baseY + scanner.next() : reflects ? 2 * path.y - controlY : path.y;
      controlX = baseX + scanner.next();
      controlY = baseY + scanner.next();
      const x = baseX + scanner.next();
      const y = baseY + scanner.next();
      // An error stops the scanner, so the last number is missing if any is.
      if (Number.isNaN(y)) break;
      path.cubicTo(x1, y1, controlX, controlY, x, y);
    } else if (command === L || command === M || command === H || command === V) {
      const x = command === V ? path.x : baseX + scanner.next();
      const y = command === H ? path.y : baseY + scanner.next();
      if (Number.isNaN(x + y)) break;
      if (command === M) path.moveTo(x, y);
      else path.lineTo(x, y);
    } else if (command === Z) {
      path.close();
    } else if (command === Q || command === T) {
      const reflects = previous === Q || previous === T;
      controlX = command === Q ? baseX + scanner.next() : reflects ? 2 * path.x - controlX : path.x;
      controlY = command === Q ? baseY + scanner.next() : reflects ? 2 * path.y - controlY : path.y;
      const x = baseX + scanner.next();
      const y = baseY + scanner.next();
      if (Number.isNaN(y)) break;
      path.quadTo(controlX, controlY, x, y);
    } else if (command !== A || !readArc(scanner, path, baseX, baseY)) break;
    previous = command;
  }
  return path.build();
}

function readArc(scanner: Scanner, path: GeometryBuilder, baseX: number, baseY: number): boolean {
  const rx = scanner.next();
  const ry = scanner.next();
  const degrees = scanner.next();
  const large = scanner.flag();
  const sweep = scanner.flag();
  const x = baseX + scanner.next();
  const y = baseY + scanner.next();
  if (Number.isNaN(large + sweep + y)) return false;
  path.arcTo(rx, ry, degrees, large === 1, sweep === 1, x, y);
  return true;
}
