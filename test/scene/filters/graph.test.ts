import { expect, test, vi } from 'vitest';
import { createContext } from '../../../src/index.js';
import { blur, dropShadow, invert } from '../../../src/scene/filters/effects.js';
import { FilterGraph } from '../../../src/scene/filters/graph.js';
import type { FilterInput } from '../../../src/scene/filters/primitives.js';
import { Geometry } from '../../../src/scene/geometry.js';
import { Group } from '../../../src/scene/nodes/group.js';
import { Shape } from '../../../src/scene/nodes/shape.js';
import { Scene } from '../../../src/scene/scene.js';

const CONTENT = { x: 0, y: 0, width: 10, height: 10 };

function drawn(result: FilterInput) {
  const vg = createContext({ width: 2, height: 1, hostThreads: 1 });
  const created = vi.spyOn(vg, 'createImage');
  const shape = new Shape(Geometry.rect(0, 0, 1, 1), {
    fill: { paint: [1, 0, 0, 1] },
    filter: new FilterGraph(result),
  });
  new Scene(vg, new Group([shape])).draw();
  const pixels = [...vg.toRgba()];
  vg.close();
  return { pixels, images: created.mock.calls.length };
}

test('a graph without bounds takes the room that its primitives spread over', () => {
  expect(new FilterGraph(blur(2)).region(CONTENT)).toEqual({ x: -6, y: -6, width: 22, height: 22 });
  const shadow = dropShadow({ offset: { x: 20, y: 0 }, deviation: { x: 1, y: 0 }, colour: [0, 0, 0, 1] });
  expect(new FilterGraph(shadow).region(CONTENT)).toEqual({ x: -3, y: 0, width: 36, height: 10 });
  expect(new FilterGraph(shadow).reach).toEqual({ x: 23, y: 0 });
  expect(new FilterGraph(blur(2)).region(undefined)).toBeUndefined();
});

test('a result that two primitives read is not overwritten by the first', () => {
  const cyan = invert(1);
  const white: FilterInput = { kind: 'blend', mode: 'difference', input: 'source', backdrop: cyan };
  const moved: FilterInput = { kind: 'offset', input: cyan, by: { x: 1, y: 0 } };
  for (const inputs of [
    [white, moved],
    [moved, white],
  ]) {
    expect(drawn({ kind: 'merge', inputs }).pixels).toEqual([255, 255, 255, 255, 0, 255, 255, 255]);
  }
});

test('a long chain reuses its images', () => {
  const chain = Array.from({ length: 51 }).reduce<FilterInput>((input) => invert(1, input), 'source');
  expect(drawn(chain)).toEqual({ pixels: [0, 255, 255, 255, 0, 0, 0, 0], images: 2 });
});
