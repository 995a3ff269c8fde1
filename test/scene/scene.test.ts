import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Bitmap, Geometry, Group, rotation, Scene, Shape, translation } from '../../src/scene/index.js';
import { scratchFolder } from '../scratch.js';
import { coveredArea, lettersOf } from '../support/letters.js';
import { BLUE, dot, RED, stage } from '../support/stage.js';

test('a frame in which only transforms change makes and edits no object', () => {
  const { vg, scene, frame } = stage();
  const stops = [0, 1].map((offset) => ({ offset, colour: BLUE }));
  const group = scene.root.add(
    new Group([
      dot(0),
      new Bitmap({ width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) }, { transform: translation(2, 0) }),
    ]),
  );
  group.add(dot(1)).fill = { paint: { kind: 'linear', from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, stops } };
  expect(frame()).toBe('RBG.');
  const calls = ['createPath', 'appendPathData', 'createPaint', 'createImage', 'imageSubData'] as const;
  const spies = calls.map((call) => vi.spyOn(vg, call));
  group.transform = translation(1, 0);
  expect(frame()).toBe('.RBG');
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

test('what is out of view is never bound, until a change deep in the tree brings it in', () => {
  const { vg, scene, frame } = stage();
  const createPath = vi.spyOn(vg, 'createPath');
  const far = dot(100);
  scene.root.add(new Group([new Group([far])]));
  expect([frame(), createPath.mock.calls.length]).toEqual(['....', 0]);
  far.transform = translation(-98, 0);
  expect(frame()).toBe('..R.');
  far.visible = false;
  expect(frame()).toBe('....');
  far.geometry = Geometry.rect(98, 0, 1, 1);
  far.visible = true;
  expect(frame()).toBe('R...');
});

test('replaced geometry is destroyed, and closing destroys the rest', () => {
  const { vg, scene, frame } = stage();
  const [made, destroyed] = [vi.spyOn(vg, 'createPath'), vi.spyOn(vg, 'destroyPath')];
  const shape = scene.root.add(dot(0));
  for (let i = 0; i < 300; i++) {
    shape.geometry = Geometry.rect(i % 4, 0, 1, 1);
    frame();
    expect(made.mock.calls.length - destroyed.mock.calls.length).toBeLessThan(100);
  }
  scene.close();
  expect(destroyed).toHaveBeenCalledTimes(300);
});

test('the camera frames, turns and picks', () => {
  const { scene, frame } = stage(2, 2);
  const [red, blue] = [scene.root.add(dot(1e9)), scene.root.add(dot(1e9 + 1, BLUE))];
  scene.camera.frame({ x: 1e9, y: 0, width: 2, height: 2 }, { width: 2, height: 2 });
  expect(frame()).toBe('RB/..');
  scene.camera.angle = 90;
  expect(frame()).toBe('B./R.');
  expect([scene.pick(0.5, 0.5) === blue, scene.pick(0.5, 1.5) === red, scene.pick(1.5, 0.5)]).toEqual([
    true,
    true,
    undefined,
  ]);
});

test('picking follows outlines, strokes, clips and order', () => {
  const { scene } = stage();
  scene.root.add(new Shape(Geometry.ellipse(0, 0, 10), { name: 'disc', fill: { paint: RED } }));
  const clip = new Shape(Geometry.rect(0, -20, 20, 40));
  scene.root.add(new Shape(Geometry.ellipse(0, 0, 5), { name: 'ring', stroke: { paint: BLUE, width: 2 }, clip }));
  const points = [
    [0, 0],
    [5.5, 0],
    [-5.5, 0],
    [8, 8],
  ];
  expect(points.map(([x, y]) => scene.pick(x, y)?.name)).toEqual(['disc', 'ring', 'disc', undefined]);
});

test('a node has one parent, and no group holds itself', () => {
  const shape = dot(0);
  const inner = new Group([shape]);
  const outer = new Group([inner, shape]);
  expect(inner.children).toHaveLength(0);
  expect(() => inner.add(outer)).toThrow('inside itself');
});

test('the animated example writes its frames', () => {
  const folder = scratchFolder();
  execFileSync(process.execPath, [join(import.meta.dirname, '../../examples/orrery/main.js'), folder]);
  expect(readdirSync(folder)).toHaveLength(48);
});

test('a scene that is drawn once makes a path only for a geometry that comes again', () => {
  const { vg } = stage();
  const [made, destroyed] = [vi.spyOn(vg, 'createPath'), vi.spyOn(vg, 'destroyPath')];
  const far = new Shape(Geometry.rect(1e9, 0, 1, 1), { fill: { paint: BLUE }, transform: translation(-1e9, 0) });
  const again = new Shape(far.geometry, { fill: { paint: BLUE }, transform: translation(3 - 1e9, 0) });
  const scene = new Scene(vg, new Group([far, dot(1), dot(2), again]), { drawnOnce: true });
  scene.draw();
  expect(lettersOf({ width: 4, data: vg.toRgba() })).toBe('BRRB');
  scene.close();
  expect([made.mock.calls.length, destroyed.mock.calls.length]).toEqual([2, 2]);
});

test('neighbours with one clip share a layer, unless it would be mostly empty', () => {
  const { vg, scene } = stage(1000, 1000);
  const createImage = vi.spyOn(vg, 'createImage');
  const clip = new Shape(Geometry.ellipse(500, 500, 700));
  const square = (x: number, y: number) => new Shape(Geometry.rect(x, y, 4, 4), { fill: { paint: RED }, clip });
  for (const node of [square(0, 0), square(4, 0), square(8, 0), square(990, 990)]) scene.root.add(node);
  scene.draw();
  // Each takes an image for its content, and one for its clip.
  expect(createImage.mock.calls.map(([, width]) => width)).toEqual([12, 12, 4, 4]);
});

test('neighbours do not share a layer that needs far more memory than their own', () => {
  const { vg, scene } = stage(3000, 2000);
  const createImage = vi.spyOn(vg, 'createImage');
  const clip = new Shape(Geometry.ellipse(1500, 1000, 1700));
  for (const x of [0, 500, 1000, 1500, 2000, 2500]) {
    scene.root.add(new Shape(Geometry.rect(x, 0, 500, 2000), { fill: { paint: RED }, clip }));
  }
  scene.draw();
  expect(createImage.mock.calls.map(([, width]) => width)).toEqual([2500, 2500, 500, 500]);
});

test('neighbours that their rectangular clip does not cut are given no layer', () => {
  const { vg, scene } = stage(500, 500);
  const createImage = vi.spyOn(vg, 'createImage');
  const clip = new Shape(Geometry.rect(1.5, 1.5, 497, 497));
  const square = (at: number, side: number) =>
    new Shape(Geometry.rect(at, at, side, side), { fill: { paint: RED }, clip });
  for (const node of [square(2, 490), square(4, 490), square(1, 3)]) scene.root.add(node);
  scene.draw();
  expect(createImage.mock.calls.map(([, width]) => width)).toEqual([3, 3]);
});

test.each([
  [2, 0],
  [2.5, 2],
])('a turned square of side %f, in a clip of side 2, takes %i images', (side, images) => {
  const { vg, scene } = stage(9, 9);
  const createImage = vi.spyOn(vg, 'createImage');
  const clip = new Shape(Geometry.rect(4, 0, 2, 2));
  scene.root.add(new Shape(Geometry.rect(4, 0, side, side), { fill: { paint: RED }, clip, transform: rotation(30) }));
  scene.draw();
  expect(createImage).toHaveBeenCalledTimes(images);
  expect(Math.abs(coveredArea(vg.toRgba()) - 4)).toBeLessThan(1);
});

test('a turned square that passes its clip by a tenth of a pixel is cut', () => {
  const { vg, scene } = stage(60, 60);
  const clip = new Shape(Geometry.rect(30, 0, 20, 20));
  scene.root.add(new Shape(Geometry.rect(30, 0, 20.1, 20), { fill: { paint: RED }, clip, transform: rotation(30) }));
  const createImage = vi.spyOn(vg, 'createImage');
  scene.draw();
  expect(createImage).toHaveBeenCalledTimes(2);
});
