import { expect, test } from 'vitest';
import { createContext } from '../../../src/index.js';
import { Geometry, type RadialGradient, Scene, Shape } from '../../../src/scene/index.js';

const SIDE = 32;
type Circle = RadialGradient['from'];
const circle = (x: number, y: number, radius: number): Circle => ({ x, y, radius });

/** The canvas specification's rule: the last circle, of those with a radius, that passes through the point. */
function offsetAt(from: Circle, to: Circle, x: number, y: number) {
  const gap = (t: number) =>
    Math.hypot(x - from.x - t * (to.x - from.x), y - from.y - t * (to.y - from.y)) -
    from.radius -
    t * (to.radius - from.radius);
  for (let t = 24; t > -8; t -= 1 / 512) if (gap(t) * gap(t - 1 / 512) <= 0) return t;
  return undefined;
}

test.each([
  ['nested', circle(12, 14, 3), circle(16, 16, 14)],
  ['shrinking', circle(16, 16, 14), circle(12, 14, 3)],
  ['a cone', circle(6, 8, 1), circle(22, 20, 7)],
  ['a strip', circle(8, 16, 5), circle(24, 16, 5)],
  ['touching', circle(4, 16, 0), circle(16, 16, 12)],
])('a gradient between two circles: %s', (_, from, to) => {
  const vg = createContext({ width: SIDE, height: SIDE });
  const scene = new Scene(vg);
  const stops = [0, 1].map((offset) => ({ offset, colour: [offset, 0, 0, 1] as const }));
  scene.root.add(new Shape(Geometry.rect(0, 0, SIDE, SIDE), { fill: { paint: { kind: 'radial', from, to, stops } } }));
  scene.draw();
  const data = vg.toRgba();
  vg.close();
  for (let i = 0; i < SIDE * SIDE; i += 13) {
    const offset = offsetAt(from, to, (i % SIDE) + 0.5, Math.floor(i / SIDE) + 0.5);
    expect(data[4 * i + 3]).toBe(offset === undefined ? 0 : 255);
    expect(Math.abs(data[4 * i] - 255 * Math.min(Math.max(offset ?? 0, 0), 1))).toBeLessThan(2);
  }
});
