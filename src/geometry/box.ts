/** An axis-aligned rectangle. It starts empty, with each minimum above its maximum. */
export class Box {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  set(minX: number, minY: number, maxX: number, maxY: number): this {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    return this;
  }

  clear(): void {
    this.set(Infinity, Infinity, -Infinity, -Infinity);
  }

  include(x: number, y: number): void {
    if (x < this.minX) this.minX = x;
    if (x > this.maxX) this.maxX = x;
    if (y < this.minY) this.minY = y;
    if (y > this.maxY) this.maxY = y;
  }

  copy(box: Box): void {
    this.set(box.minX, box.minY, box.maxX, box.maxY);
  }

  holds(x: number, y: number): boolean {
    return x >= this.minX && x <= this.maxX && y >= this.minY && y <= this.maxY;
  }

  contains(box: Box): boolean {
    return box.minX >= this.minX && box.maxX <= this.maxX && box.minY >= this.minY && box.maxY <= this.maxY;
  }
}
