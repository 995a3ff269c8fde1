import { expect, test } from 'vitest';
import { Box } from '../../src/geometry/box.js';
import { Cap, Join, strokeReach, type StrokeStyle } from '../../src/geometry/stroke-style.js';
import { tessellateStroke } from '../../src/geometry/tessellator.js';
import {
  contours,
  cubicPath,
  Dice,
  distanceToLine,
  path,
  type Point,
  sampleCubic,
  style,
  winding,
  words,
} from './shapes.js';

const TOLERANCE = 0.1;
const stroke = (text: string, fields: Partial<StrokeStyle>, view?: Box) =>
  contours(tessellateStroke(path(text), style(fields), TOLERANCE, view));
const polyline = (points: Point[], closed: boolean) =>
  `M ${points.map((point) => point.join(' ')).join(' L ')} ${closed ? 'Z' : ''}`;

/** The probes at which a shape disagrees with an oracle, which gives undefined where it is too close to call. */
const mistakes = (shape: Point[][], probes: Point[], inside: (probe: Point) => boolean | undefined) =>
  probes.filter((probe) => inside(probe) === (winding(shape, probe) === 0));

const withinRadius = (line: Point[], radius: number) => (probe: Point) => {
  const beyond = distanceToLine(line, probe) - radius;
  return Math.abs(beyond) > 1.1 * TOLERANCE ? beyond < 0 : undefined;
};

test.each<[string, Partial<StrokeStyle>, string]>([
  ['M 0 0 H 10', {}, '0,-1,10,-1,10,1,0,1'],
  ['M 0 0 H 10', { cap: Cap.Square }, '11,-1,11,1,-1,1,-1,-1'],
  ['M 0 0 H 10 V 10', {}, '0,-1,11,-1,11,10,9,10,9,1,0,1'],
  ['M 0 0 H 10 V 10', { miterLimit: 1.41 }, '0,-1,10,-1,11,0,11,10,9,10,9,1,0,1'],
  ['M 0 0 H 10 V 10', { join: Join.Bevel }, '0,-1,10,-1,11,0,11,10,9,10,9,1,0,1'],
  ['M 0 0 H 10 V 10 H 0 Z', {}, '-1,-1,11,-1,11,11,-1,11 1,9,9,9,9,1,1,1'],
  ['M 5 5 Z', { cap: Cap.Square }, '6,4,6,6,4,6,4,4'],
  ['M 5 5 L 5 5', {}, ''],
  ['M 5 5 M 6 6', { cap: Cap.Round }, ''],
  ['M 0 0 H 10', { width: 0 }, ''],
])('%s with %o', (text, fields, expected) => {
  expect(stroke(text, { width: 2, ...fields }).join(' ')).toBe(expected);
});

test('the reach allows for miters and square caps', () => {
  expect(strokeReach(style({ width: 2, miterLimit: 3 }))).toBe(3);
  expect(strokeReach(style({ width: 2, join: Join.Bevel, cap: Cap.Square }))).toBe(Math.SQRT2);
});

test('a round stroke of lines is every point within its radius', () => {
  const dice = new Dice(4);
  for (let i = 0; i < 400; i++) {
    const size = 10 ** dice.between(-0.5, 1.5),
      radius = 10 ** dice.between(-0.5, 1.3);
    const points = dice.awkwardPoints(2 + (i % 7), size);
    const closed = i % 2 === 0;
    const shape = stroke(polyline(points, closed), { width: 2 * radius, cap: Cap.Round, join: Join.Round });
    const oracle = withinRadius(closed ? [...points, points[0]] : points, radius);
    expect(mistakes(shape, dice.points(200, -radius, size + radius), oracle), words(points)).toEqual([]);
  }
});

test('a dense line is thinned within the tolerance', () => {
  const dice = new Dice(5);
  const points = Array.from({ length: 1000 }, (_, i): Point => [i / 50, Math.sin(i / 100) + dice.between(0, 0.02)]);
  const shape = stroke(polyline(points, false), { width: 2, cap: Cap.Round, join: Join.Round });
  expect(shape[0].length).toBeLessThan(100);
  expect(
    mistakes(
      shape,
      dice.points(1000, -2, 21).map(([x, y]) => [x, y / 5 - 2]),
      withinRadius(points, 1),
    ),
  ).toEqual([]);
});

test('a round stroke of a curve is every point within its radius', () => {
  const dice = new Dice(6);
  for (let i = 0; i < 300; i++) {
    const size = 10 ** dice.between(-0.5, 1.7),
      radius = 10 ** dice.between(-0.5, 1.5);
    const controls = dice.awkwardPoints(4, size);
    const fields = { width: 2 * radius, cap: Cap.Round, join: i % 2 ? Join.Round : Join.Bevel };
    const shape = contours(tessellateStroke(cubicPath(controls), style(fields), TOLERANCE));
    const oracle = withinRadius(sampleCubic(controls, 150), radius);
    expect(mistakes(shape, dice.points(150, -radius, size + radius), oracle), words(controls)).toEqual([]);
  }
});

test('the edges of a narrow stroke keep to its curve', () => {
  const dice = new Dice(12);
  for (let i = 0; i < 200; i++) {
    const radius = 10 ** dice.between(-0.8, 0.7);
    const controls = dice.awkwardPoints(4, 10 ** dice.between(0.5, 2.5));
    const fields = { width: 2 * radius, cap: Cap.Round, join: Join.Miter };
    const shape = contours(tessellateStroke(cubicPath(controls), style(fields), TOLERANCE));
    const line = sampleCubic(controls, 400);
    const probes = dice.points(100, 0, 1).map(([along, turn], k): Point => {
      const [x, y] = line[Math.floor(400 * along)];
      const distance = radius + (k % 2 ? 1.15 : -1.15) * TOLERANCE;
      return [x + distance * Math.cos(2 * Math.PI * turn), y + distance * Math.sin(2 * Math.PI * turn)];
    });
    expect(mistakes(shape, probes, withinRadius(line, radius)), words(controls)).toEqual([]);
  }
});

test('a thinned zigzag with round joins is every point within its radius', () => {
  const dice = new Dice(13);
  for (let i = 0; i < 200; i++) {
    const [radius, stride] = [10 ** dice.between(-0.7, 0.5), 10 ** dice.between(-1.3, 0.3)];
    let [x, y] = [0, 0];
    const points = dice.points(30, -stride, stride).map(([dx, dy]): Point => [(x += dx + stride / 2), (y += dy)]);
    const closed = i % 2 === 0;
    const shape = stroke(polyline(points, closed), { width: 2 * radius, cap: Cap.Round, join: Join.Round });
    const reach = radius + 3 * TOLERANCE;
    const probes = points.flatMap(([u, v]) => dice.points(8, -reach, reach).map(([dx, dy]): Point => [u + dx, v + dy]));
    const oracle = withinRadius(closed ? [...points, points[0]] : points, radius);
    expect(mistakes(shape, probes, oracle), words(points)).toEqual([]);
  }
});

test('no join leaves a hole in the rectangles of the lines', () => {
  const dice = new Dice(7);
  for (let i = 0; i < 400; i++) {
    const radius = dice.between(1, 20);
    const points = dice.points(3 + (i % 3), 0, 30);
    const shape = stroke(polyline(points, true), { width: 2 * radius, join: i % 2 ? Join.Miter : Join.Bevel });
    const probes = points.flatMap(([x0, y0], k) => {
      const [x1, y1] = points[(k + 1) % points.length];
      const across = (radius - TOLERANCE) / Math.hypot(x1 - x0, y1 - y0);
      return dice
        .points(30, 0.02, 0.98)
        .map(([t, s]): Point => [
          x0 + t * (x1 - x0) + (2 * s - 1) * across * (y1 - y0),
          y0 + t * (y1 - y0) - (2 * s - 1) * across * (x1 - x0),
        ]);
    });
    expect(
      mistakes(shape, probes, () => true),
      words(points),
    ).toEqual([]);
  }
});

test('a ring of many tiny lines has no hole under a wide pen', () => {
  const ring = Array.from({ length: 2000 }, (_, i): Point => [
    Math.cos((i * Math.PI) / 1000),
    Math.sin((i * Math.PI) / 1000),
  ]);
  expect(winding(stroke(polyline(ring, true), { width: 8 }), [0.1, 0.1])).not.toBe(0);
});

test('a pen wider than its arc sweeps a sector on each side of the centre', () => {
  const shape = stroke('M 5 0 A 5 5 0 0 5', { width: 40 });
  const oracle = ([x, y]: Point) => {
    const beyond = x * y < 0 ? 1 : Math.hypot(x, y) - (x > 0 ? 25 : 15);
    return Math.min(Math.abs(beyond), Math.abs(x), Math.abs(y)) > TOLERANCE ? beyond < 0 : undefined;
  };
  expect(mistakes(shape, new Dice(8).points(3000, -26, 26), oracle)).toEqual([]);
});

test('a view changes nothing that a stroke shows in it', () => {
  const dice = new Dice(9);
  for (let i = 0; i < 100; i++) {
    const [a, ...rest] = dice.points(8, -60, 100).map((point) => point.join(' '));
    const text = `M ${a} C ${rest.slice(0, 3).join(' ')} L ${rest[3]} C ${rest.slice(4).join(' ')} Z`;
    const fields = { width: dice.between(1, 9), miterLimit: 2 + i, dashes: i % 2 ? [] : [7, 3], dashPhase: i };
    const whole = stroke(text, fields);
    const culled = stroke(text, fields, new Box().set(0, 0, 30, 30));
    expect(mistakes(culled, dice.points(100, 0, 30), (probe) => winding(whole, probe) !== 0)).toEqual([]);
  }
});

test('a long miter shows from a corner out of view, whose curves cost little', () => {
  const spike = 'M -1e12 1e11 Q -1000 30 -100 0 Q -1000 -30 -1e12 -1e11';
  const shape = stroke(spike, { width: 10, miterLimit: 1e30 }, new Box().set(0, -30, 60, 30));
  expect([winding(shape, [40, 0]), winding(shape, [55, 0])]).toEqual([1, 0]);
  expect(shape[0].length).toBeLessThan(100);
});

test('the pen turns at a cusp, even where a long curve is halved', () => {
  const shape = stroke('M -4000 3000 C 4000 -1000 -4000 -1000 4000 3000', { width: 20, join: Join.Bevel });
  expect([winding(shape, [0, -9.8]) !== 0, winding(shape, [0, -10.2]) !== 0]).toEqual([true, false]);
});

test('a curve that doubles straight back sweeps a whole disc', () => {
  const shape = stroke('M 0 0 Q 2 0 0 0', { width: 20 });
  expect(
    mistakes(
      shape,
      new Dice(11).points(300, -11, 11),
      withinRadius(
        [
          [1, 0],
          [1, 0],
        ],
        10,
      ),
    ),
  ).toEqual([]);
});

test('a cusp between flat caps leaves no notch in its disc', () => {
  const shape = stroke('M 2 2 C 0 1 2 1 0 2', { width: 40 });
  const rim = Array.from({ length: 360 }, (_, i): Point => [1 + 19 * Math.cos(i / 57), 1.25 + 19 * Math.sin(i / 57)]);
  expect(mistakes(shape, rim, () => true)).toEqual([]);
});

test('a hook at the start of a curve sweeps only the angle that it turns through', () => {
  const shape = stroke('M 4.67 0 C 4.685 0.006 0 0 0 0', { width: 50 });
  expect([winding(shape, [1, 20]) !== 0, winding(shape, [8.7, -20]) !== 0, winding(shape, [20, 0]) !== 0]).toEqual([
    true,
    false,
    true,
  ]);
});

test('round joins and caps out of view cost few points, however wide', () => {
  const fields = { width: 1e9, join: Join.Round, cap: Cap.Round };
  expect(stroke('M 1e10 0 H 2e10 V 1e10', fields, new Box().set(0, 0, 64, 64))[0].length).toBeLessThan(20);
});

test.each([
  [Cap.Butt, Join.Bevel],
  [Cap.Round, Join.Round],
  [Cap.Square, Join.Miter],
])('a pen far wider than the view is cheap, and shows the same in it: cap %i, join %i', (cap, join) => {
  const dice = new Dice(14);
  const view = new Box().set(0, 0, 60, 60);
  for (let i = 0; i < 20; i++) {
    const [a, b, c, d] = dice.points(4, 20, 40).map((point) => point.join(' '));
    const text = `M ${a} Q ${b} ${c} L ${d}`;
    const fine = contours(tessellateStroke(path(text), style({ width: 1e4, cap, join }), 0.01));
    const edges = fine.map((contour) => [...contour, contour[0]]);
    const wrong = mistakes(
      stroke(text, { width: 1e4, cap, join }, view),
      dice.points(100, 0, 60),
      (probe) => winding(fine, probe) !== 0,
    );
    expect(
      wrong.filter((probe) => edges.every((edge) => distanceToLine(edge, probe) > TOLERANCE)),
      text,
    ).toEqual([]);
    expect(stroke(text, { width: 1e10, cap, join }, view).flat().length).toBeLessThan(2000);
  }
});

test('a line from far away keeps its width', () => {
  const shape = stroke('M -1e38 -1e38 L 1e38 1e38', { width: 4 }, new Box().set(0, 0, 64, 64));
  expect([winding(shape, [30, 32]), winding(shape, [30, 34])]).toEqual([1, 0]);
});

test('wild numbers give finite points', () => {
  const dice = new Dice(10);
  const wild = () => String(Math.round(dice.between(-1.4, 1.4)) * 10 ** dice.between(-40, 38));
  const several = (count: number) => Array.from({ length: count }, wild).join(' ');
  for (let i = 0; i < 100; i++) {
    const text = `M ${several(2)} C ${several(6)} D ${several(5)} q ${several(4)} A ${several(5)} Z`;
    const polygons = tessellateStroke(
      path(text),
      style({ width: 3, join: i % 2 ? Join.Round : Join.Miter }),
      TOLERANCE,
      new Box().set(0, 0, 64, 64),
    );
    const shape = contours(polygons);
    expect(shape.flat(2).every(Number.isFinite), text).toBe(true);
    expect(
      shape.every((contour) => contour.length >= 3),
      text,
    ).toBe(true);
    expect(polygons.edgeCount, text).toBeLessThan(100_000);
  }
});

test.each([
  ['-2.5 -5 -4.2 -5 -3 -5 -4 -4.5', 'turns back at an inflection'],
  ['-2.5 -5 -3.2 -5 -3 -5 -4 -4.5', 'runs ahead before it turns'],
  ['1 1 0 2 0 -2 1 -1', 'loops'],
])('flat caps show all that a pen much wider than the curve %s sweeps, as it %s', (text) => {
  const numbers = text.split(' ').map((word) => 2.5 * Number(word));
  const controls = [0, 2, 4, 6].map((i): Point => [numbers[i], numbers[i + 1]]);
  const shape = contours(tessellateStroke(cubicPath(controls), style({ width: 50 }), TOLERANCE));
  const edges = shape.map((contour) => [...contour, contour[0]]);
  const line = sampleCubic(controls, 1000);
  const swept = line.slice(1).flatMap(([x, y], i) => {
    const [dx, dy] = [x - line[i][0], y - line[i][1]];
    const length = Math.hypot(dx, dy);
    return [-25, -15, -5, 5, 15, 25].map((s): Point => [x + (s * dy) / length, y - (s * dx) / length]);
  });
  const missed = swept.filter(
    (point) => winding(shape, point) === 0 && edges.every((edge) => distanceToLine(edge, point) > TOLERANCE),
  );
  expect(missed).toEqual([]);
});
