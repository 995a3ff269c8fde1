/** An axis-aligned rectangle. It starts empty, with each minimum above its maximum. */
export class Box {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;
}
