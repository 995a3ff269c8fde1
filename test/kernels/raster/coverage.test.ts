/** Coverage against a plain point-in-polygon count over the same samples. */
import { describe, expect, test } from 'vitest';
import { TABLE_ERROR } from '../../../src/driver/batches/plotter.js';
import { type ContextOptions, VG } from '../../../src/index.js';
import { QUEENS_16_LOWER, QUEENS_16_UPPER, QUEENS_8 } from '../../../src/kernels/shared/samples.js';
import { atQuality, type Point, polygonPath, Random, rectangle, render, usePaint } from '../../support/scenes.js';

const WIDTH = 90;
const HEIGHT = 27;
const CENTRE: Point = [WIDTH / 2, HEIGHT / 2];
/** What float32 arithmetic loses on the surface, and at the edge of the guard band. */
const FLOAT_ERROR = 1e-4;
const FAR_FLOAT_ERROR = 2 ** -8;

const columnsOf = (queens: number, shift: number) =>
  Array.from({ length: 8 }, (_, row) => (((queens >> (4 * row)) & 7) + 0.5) / 8 + shift);
const EIGHT = columnsOf(QUEENS_8, 0);
const SIXTEEN = [...columnsOf(QUEENS_16_LOWER, -1 / 32), ...columnsOf(QUEENS_16_UPPER, 1 / 32)];

/** `samples` has the x of each sample row, bottom row first. */
const PLOTTERS = [
  { name: 'one sample', quality: 'aliased', samples: [0.5], tolerance: 0.1, error: 0 },
  { name: 'eight exact samples', quality: 'faster', samples: EIGHT, tolerance: 0.01, error: 0 },
  { name: 'the tables for eight', quality: 'faster', samples: EIGHT, tolerance: 0.1, error: TABLE_ERROR },
  { name: 'sixteen exact samples', quality: 'better', samples: SIXTEEN, tolerance: 0.01, error: 0 },
  { name: 'the tables for sixteen', quality: 'better', samples: SIXTEEN, tolerance: 0.1, error: TABLE_ERROR },
] as const;
const MACHINES: Partial<ContextOptions>[] = [{ machine: 'desktop' }, { machine: 'paper' }];

/** For each pixel, how many samples are surely inside, and how many lie within `error` of an edge. */
function countSamples(contours: Point[][], nonZero: boolean, samples: readonly number[], error: number) {
  const inside = new Uint8Array(WIDTH * HEIGHT);
  const doubtful = new Uint8Array(WIDTH * HEIGHT);
  const edges = contours.flatMap((points) => points.map((from, i) => [...from, ...points[(i + 1) % points.length]]));
  for (let row = 0; row < HEIGHT * samples.length; row++) {
    const y = (row + 0.5) / samples.length;
    const near = edges.filter(([, y0, , y1]) => Math.min(y0, y1) - error <= y && y <= Math.max(y0, y1) + error);
    const windings = new Int32Array(WIDTH);
    const close = new Uint8Array(WIDTH);
    for (const [x0, y0, x1, y1] of near) {
      const direction = Number(y0 <= y) - Number(y1 <= y);
      const length = Math.hypot(x1 - x0, y1 - y0);
      for (let column = 0; column < WIDTH; column++) {
        const x = column + samples[row % samples.length];
        const toTheRight = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length;
        if (toTheRight * direction > 0) windings[column] += direction;
        const beside = direction !== 0 || (Math.min(x0, x1) - error <= x && x <= Math.max(x0, x1) + error);
        if (beside && Math.abs(toTheRight) <= error) close[column] = 1;
      }
    }
    windings.forEach((winding, column) => {
      const pixel = Math.floor(y) * WIDTH + column;
      if (close[column]) doubtful[pixel]++;
      else if (nonZero ? winding !== 0 : winding % 2 !== 0) inside[pixel]++;
    });
  }
  return { inside, doubtful };
}

describe.each(PLOTTERS)('with $name', ({ quality, samples, tolerance, error }) => {
  function coveredSamples(contours: Point[][], nonZero: boolean, machine: Partial<ContextOptions>) {
    const scene = atQuality(quality, (vg) => {
      usePaint(vg);
      vg.seti(VG.FILL_RULE, nonZero ? VG.NON_ZERO : VG.EVEN_ODD);
      vg.drawPath(polygonPath(vg, contours), VG.FILL_PATH);
    });
    const alphas = render(scene, { width: WIDTH, height: HEIGHT, tolerance, ...machine }).filter((_, i) => i % 4 === 3);
    return alphas.map((alpha) => Math.round((alpha * samples.length) / 255));
  }

  function expectRightCoverage(contours: Point[][], floatError = FLOAT_ERROR) {
    for (const nonZero of [false, true]) {
      const { inside, doubtful } = countSamples(contours, nonZero, samples, error + floatError);
      for (const machine of MACHINES) {
        const covered = coveredSamples(contours, nonZero, machine);
        const wrong = covered.findIndex((count, i) => count < inside[i] || count > inside[i] + doubtful[i]);
        const found = `${covered[wrong]} samples at ${wrong % WIDTH}, ${Math.floor(wrong / WIDTH)}`;
        expect(wrong, `${JSON.stringify(machine)}, non-zero ${nonZero}: ${found}, not ${inside[wrong]}`).toBe(-1);
      }
    }
  }

  test('random polygons cover the samples that they contain', () => {
    const random = new Random(1);
    for (const reach of [1, 4, 12, 12, 40, 40, 70, 200]) {
      for (const corners of [3, 7, 30]) expectRightCoverage([random.around(corners, CENTRE, reach)]);
    }
  });

  test.each([2, 4, 8, 16, 32, 128, 256, 512])('a winding number of %i does not wrap to zero', (depth) => {
    expectRightCoverage(Array.from({ length: depth }, () => rectangle(3.3, 6.6, 85.1, 9.2)));
    expectRightCoverage(Array.from({ length: depth }, () => rectangle(50.3, 6.6, 40.1, 9.2)));
  });

  test.each([31, 32, 33, 64, 70])('a winding number that climbs by small steps to %i is never zero', (depth) => {
    const stairs = Array.from({ length: depth }, (_, i) => rectangle(3.3 + 1.1 * i, 6.6, 85.1 - 1.1 * i, 9.2));
    expectRightCoverage(stairs);
    expectRightCoverage(stairs.map((polygon) => polygon.toReversed()));
  });

  test('nested outlines may run off any side of the surface', () => {
    const random = new Random(2);
    for (const [x, y] of rectangle(0, 0, WIDTH, HEIGHT)) {
      for (const depth of [2, 4, 16]) {
        const reaches = Array.from({ length: depth }, () => random.between(5, 60));
        expectRightCoverage(reaches.map((reach) => rectangle(x - reach, y - reach / 2, x + reach, y + reach / 2)));
      }
    }
  });

  test.each([3000, 8000, 1e5, 1e9])('edges from %d pixels away do not bend', (distance) => {
    const random = new Random(distance);
    for (let polygon = 0; polygon < 6; polygon++) {
      const [near, far] = [random.around(3, CENTRE, 30), random.around(3, CENTRE, distance)];
      expectRightCoverage([near.flatMap((point, i) => [point, far[i]])], FAR_FLOAT_ERROR);
    }
  });

  test.each([1e-14, 1e-38, 1e-44])('an edge that rises by %d from a sample row leaves no streak', (rise) => {
    const scene = atQuality(quality, (vg) => {
      usePaint(vg);
      vg.translate(0, 0.5 / samples.length);
      const corners: Point[] = [[10, 0], [30, rise], [30, 3], [10, 3]]; // prettier-ignore
      vg.drawPath(polygonPath(vg, [corners]), VG.FILL_PATH);
    });
    const pixels = render(scene, { width: WIDTH, height: HEIGHT, tolerance });
    const columns = [...pixels.keys()].filter((i) => pixels[i] > 0).map((i) => (i >> 2) % WIDTH);
    expect([Math.min(...columns), Math.max(...columns)]).toEqual([10, 29]);
  });

  test('triangles that share edges leave no gap and no double hit', () => {
    const random = new Random(3);
    for (const reach of [80, 200, 30_000]) {
      const [hub] = random.around(1, CENTRE, 10);
      const rim = Array.from({ length: 9 }, (_, i): Point => {
        const angle = (2 * Math.PI * (i + random.between(0, 0.9))) / 9;
        return [hub[0] + reach * Math.cos(angle), hub[1] + reach * Math.sin(angle)];
      });
      const counts = rim.map((corner, i) => coveredSamples([[hub, corner, rim[(i + 1) % 9]]], true, {}));
      const totals = counts[0].map((_, pixel) => counts.reduce((sum, count) => sum + count[pixel], 0));
      // Beside a shared vertex, the tables may put two edges in the wrong order.
      const besideHub = (pixel: number) => Math.hypot((pixel % WIDTH) - hub[0], pixel / WIDTH - hub[1]) < 2.5;
      const mayDouble = (pixel: number) => error > 0 && besideHub(pixel);
      expect(totals.findIndex((total) => total < samples.length)).toBe(-1);
      expect(totals.findIndex((total, pixel) => total > samples.length && !mayDouble(pixel))).toBe(-1);
    }
  });
});
