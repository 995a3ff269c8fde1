import { expect, test } from 'vitest';
import { Box } from '../../src/geometry/box.js';
import { findHull } from '../../src/geometry/operations.js';
import { tessellateFill } from '../../src/geometry/tessellator.js';
import { TooComplex } from '../../src/geometry/too-complex.js';
import { contours, cubicPath, Dice, distanceToLine, path, type Point, sampleCubic, winding } from './shapes.js';

const fill = (text: string, tolerance = 0.1, view?: Box) => contours(tessellateFill(path(text), tolerance, view));

test('lines keep their vertices, and subpaths with no area are dropped', () => {
  expect(fill('M 9 9 M 0 0 L 1 0 L 2 0 L 2 2 L 0 0 Z M 5 5 L 6 6').join(' ')).toBe('0,0,1,0,2,0,2,2');
});

test('chords and their cubic stay within the tolerance of each other', () => {
  const dice = new Dice(1);
  for (let i = 0; i < 400; i++) {
    const controls = dice.awkwardPoints(4, 10 ** dice.between(-0.5, 3));
    const [line] = fill(`M -5 -5 L ${controls[0].join(' ')} C ${controls.slice(1).flat().join(' ')} L -9 -5`);
    const chords = [controls[0], ...line.slice(1, -1)];
    const curve = sampleCubic(controls, 2000);
    expect(Math.max(...chords.map((point) => distanceToLine(curve, point)))).toBeLessThanOrEqual(0.1);
    expect(Math.max(...sampleCubic(controls, 200).map((point) => distanceToLine(chords, point)))).toBeLessThanOrEqual(
      0.1,
    );
  }
});

test('a circle takes fewer chords than any that end on it could, and keeps its area better', () => {
  const [circle] = fill('M 100 0 A 100 100 0 -100 0 A 100 100 0 100 0');
  expect(circle.length).toBeLessThan((0.85 * Math.PI) / Math.acos(1 - 0.1 / 100));
  const area = circle.reduce((sum, [x, y], i) => sum + (circle.at(i - 1)![0] * y - circle.at(i - 1)![1] * x) / 2, 0);
  expect(Math.abs(Math.sqrt(area / Math.PI) - 100)).toBeLessThan(0.04);
  for (const [x, y] of circle) expect(Math.abs(Math.hypot(x, y) - 100)).toBeLessThanOrEqual(0.1);
});

test('curves flatten to the same bits in both directions', () => {
  const dice = new Dice(2);
  for (let i = 0; i < 100; i++) {
    const [a, b, c, d] = dice.points(4, -1, 10 ** dice.between(1, 4)).map((point) => point.join(' '));
    const radii = `${b} ${String(dice.between(0, 360))}`;
    for (const [out, back] of [
      [`C ${b} ${c}`, `C ${c} ${b}`],
      [`Q ${b}`, `Q ${b}`],
      [`A ${radii}`, `B ${radii}`],
      [`E ${radii}`, `D ${radii}`],
    ]) {
      expect(fill(`M ${a} ${out} ${d}`).flat().join()).toBe(fill(`M ${d} ${back} ${a}`).flat().reverse().join());
    }
  }
});

test.each<[string, Point, number]>([
  ['M 10 0 A 10 10 0 0 10', [0, 0], 10],
  ['M 10 0 B 10 10 0 0 10', [10, 10], 10],
  ['M 10 0 D 10 10 0 0 10', [10, 10], 10],
  ['M 10 0 E 10 10 0 0 10', [0, 0], 10],
  ['M 0 0 A 1 1 0 20 0', [10, 0], 10],
])('the arc %s has the right centre', (text, [cx, cy], radius) => {
  const [arc] = fill(text, 0.004);
  for (const [x, y] of arc) expect(Math.hypot(x - cx, y - cy)).toBeCloseTo(radius, 2);
  expect(arc.length > 55).toBe(/[DE]/.test(text));
});

test('a turned ellipse has its long axis at the angle given', () => {
  const [arc] = fill('M 0 20 D 20 5 90 5 0 ', 0.002);
  for (const [x, y] of arc) expect(Math.hypot(x / 5, y / 20)).toBeCloseTo(1, 3);
});

test('an arc with no radius, or with no chord, is a line', () => {
  expect(fill('M 0 0 A 0 5 0 4 0 D 0 0 0 4 4 D 3 3 0 4 4').join()).toBe('0,0,4,0,4,4');
});

test('bounds hold an arc that bulges past its ends', () => {
  const box = new Box();
  findHull(path('M 0 0 A 10 10 0 20 0'), box);
  expect([box.minX, box.minY, box.maxX, box.maxY].map((value) => Math.round(value) + 0)).toEqual([0, -10, 20, 0]);
});

test('a view changes no point inside it', () => {
  const dice = new Dice(3);
  for (let i = 0; i < 30; i++) {
    const controls = dice.points(4, -1e5, 1e5);
    const [x, y] = sampleCubic(controls, 7)[3];
    const visible = (shape: Point[][]) =>
      shape.flat().filter(([u, v]) => Math.abs(u - x) < 900 && Math.abs(v - y) < 900);
    const whole = contours(tessellateFill(cubicPath(controls), 0.1));
    const culled = contours(
      tessellateFill(cubicPath(controls), 0.1, new Box().set(x - 900, y - 900, x + 900, y + 900)),
    );
    expect(visible(culled)).toEqual(visible(whole));
    expect(culled[0].length).toBeLessThan(whole[0].length / 2);
  }
});

test('a vast curve is cheap with a view, and refused without', () => {
  const vast = 'M 0 0 C 3e38 0 3e38 3e38 0 64 Z';
  const shape = fill(vast, 0.1, new Box().set(0, 0, 64, 64));
  expect(shape[0].length).toBeLessThan(1000);
  expect([winding(shape, [30, 30]), winding(shape, [30, -1])]).toEqual([1, 0]);
  expect(() => fill(vast)).toThrow(TooComplex);
});
