import { expect, test } from 'vitest';
import { Box } from '../../src/geometry/box.js';
import { Polygons } from '../../src/geometry/polygons.js';
import { contours, Dice, type Point, winding } from './shapes.js';

const clip = (points: Point[]) => contours(Polygons.through(points.flat()).clip(new Box().set(0, 0, 10, 10)));

test('clipping keeps windings and inner points, and leaves nothing outside', () => {
  const dice = new Dice(1);
  for (let i = 0; i < 300; i++) {
    const points = dice.awkwardPoints(3 + (i % 9), i % 2 ? 20 : 40).map(([x, y]): Point => [x - 10, y - 10]);
    const clipped = clip(points);
    const probes = dice.points(40, 0, 10);
    expect(probes.map((probe) => winding(clipped, probe))).toEqual(probes.map((probe) => winding([points], probe)));
    expect(clipped.flat(2).every((value) => value >= 0 && value <= 10)).toBe(true);
    const inner = (point: Point) => point.every((value) => value > 0 && value < 10);
    expect(clipped.flat().filter(inner)).toEqual(points.filter(inner));
  }
});

test('an edge is cut at the same place whichever way it runs', () => {
  const dice = new Dice(2);
  const alongSide = (a: Point, b: Point) => [0, 1].some((axis) => a[axis] === b[axis] && a[axis] % 10 === 0);
  const cuts = (points: Point[]) => {
    const edges = clip(points).flatMap((contour) =>
      contour.map((point, i) => [point, contour[(i + 1) % contour.length]]),
    );
    return new Set(
      edges
        .filter(([a, b]) => !alongSide(a, b))
        .flat()
        .map(String),
    );
  };
  for (let i = 0; i < 300; i++) {
    const points = dice.points(3, -20, 30);
    expect(cuts(points)).toEqual(cuts(points.toReversed()));
  }
});

test.each([2 ** 40, 2 ** 128, 2 ** 255])('an edge from %d away passes through the right place', (far) => {
  const clipped = clip([
    [-3 * far, -far],
    [6 * far, 2 * far],
    [-far, far],
  ]);
  expect([winding(clipped, [9, 3.001]), winding(clipped, [9, 2.999])]).toEqual([1, 0]);
});
