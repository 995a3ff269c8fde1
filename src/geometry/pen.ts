/** A point on a path, and the unit tangent there. A stroke's pen lies across the tangent. */
export class Pen {
  x = 0;
  y = 0;
  tx = 1;
  ty = 0;

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  /** Turns to face along a vector. A zero vector leaves the tangent as it was, and gives false. */
  aim(dx: number, dy: number): boolean {
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length === 0) return false;
    this.tx = dx / length;
    this.ty = dy / length;
    return true;
  }

  turnAbout(): void {
    this.tx = -this.tx;
    this.ty = -this.ty;
  }

  copy(pen: Pen): void {
    this.x = pen.x;
    this.y = pen.y;
    this.tx = pen.tx;
    this.ty = pen.ty;
  }
}
