import { onTestFinished } from 'vitest';
import { createContext } from '../../src/index.js';
import { type Colour, Geometry, Scene, Shape } from '../../src/scene/index.js';
import { lettersOf } from './letters.js';

export const RED: Colour = [1, 0, 0, 1];
export const BLUE: Colour = [0, 0, 1, 1];
export const dot = (x: number, paint = RED) => new Shape(Geometry.rect(x, 0, 1, 1), { fill: { paint } });

export function stage(width = 4, height = 1) {
  const vg = createContext({ width, height });
  onTestFinished(() => vg.close());
  const scene = new Scene(vg);
  const frame = () => {
    vg.clear(0, 0, vg.width, vg.height);
    scene.draw();
    return lettersOf({ width: vg.width, data: vg.toRgba() });
  };
  return { vg, scene, frame };
}
