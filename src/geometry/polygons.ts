// What tessellation makes: closed contours of doubles, in the module's scratch space.
import type { Box } from './box.js';
import { BufferRecord, SizeRecord } from './generated/layouts.js';
import type { Matrix } from './matrix.js';
import { geometryModule } from './module.js';

/** There is one set of polygons, which lasts until geometry is next asked for anything else. */
export class Polygons {
  private static only: Polygons | undefined;
  private readonly module = geometryModule();
  private readonly points = new BufferRecord(this.module.memory, this.module.calls.POLYGONS.value);
  private readonly size = new SizeRecord(this.module.memory, this.module.calls.SIZE.value);

  static get latest(): Polygons {
    return (Polygons.only ??= new Polygons());
  }

  /** One contour, with x and y in turn. */
  static through(coords: ArrayLike<number>): Polygons {
    const { calls } = geometryModule();
    calls.emptyPolygons();
    for (let at = 0; at < coords.length; at += 2) calls.addPoint(coords[at], coords[at + 1]);
    calls.closeContour();
    return Polygons.latest;
  }

  /** A multiple of four. The gaps between contours count too. */
  get edgeCount(): number {
    return this.size.edgeCount;
  }

  /** x and y in turn. Each contour repeats its first point, and a point of NaNs follows it. */
  get coords(): Float64Array {
    return this.module.memory.f64.subarray(this.points.start >>> 3, this.points.end >>> 3);
  }

  /** In floats, as the kernels would, for each coordinate whose terms add up to no more than `floatLimit`. */
  transform(matrix: Matrix, floatLimit: number): this {
    this.module.setMatrix(matrix);
    this.module.calls.transformPolygons(floatLimit);
    return this;
  }

  /** Keeps the winding number of every point within the box. */
  clip(box: Box): this {
    this.module.setView(box);
    this.module.calls.clipPolygons();
    return this;
  }

  /** Writes the `edgeCount + 1` points as pairs of floats. */
  pack(address: number): Readonly<SizeRecord> {
    this.module.calls.packPolygons(address);
    return this.size;
  }

  windingAt(x: number, y: number): number {
    const { coords } = this;
    let winding = 0;
    for (let at = 2; at < coords.length; at += 2) {
      const [x0, y0, x1, y1] = [coords[at - 2], coords[at - 1], coords[at], coords[at + 1]];
      if (y0 <= y !== y1 <= y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) winding += y1 > y0 ? 1 : -1;
    }
    return winding;
  }
}
