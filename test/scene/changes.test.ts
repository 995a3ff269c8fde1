// A scene that lives long: what changes between frames, and what a careless caller gives it.
import { expect, test, vi } from 'vitest';
import { VG } from '../../src/index.js';
import {
  Animation,
  Bitmap,
  FilterGraph,
  Geometry,
  GeometryBuilder,
  Group,
  Scene,
  Shape,
  translation,
} from '../../src/scene/index.js';
import { lettersOf } from '../support/letters.js';
import { BLUE, dot, RED, stage } from '../support/stage.js';

const green = (width: number, height = 1) => ({
  width,
  height,
  data: new Uint8Array(new Uint32Array(width * height).fill(0xff00ff00).buffer),
});

function patterned(content: Group, width = 4) {
  const tile = { x: 0, y: 0, width: 2, height: 1 };
  return new Shape(Geometry.rect(0, 0, width, 1), { fill: { paint: { kind: 'pattern', content, tile } } });
}

test("a pattern's tile is drawn again when its content changes, and only then", () => {
  const { vg, scene, frame } = stage();
  const [shape, clip] = [dot(0), new Shape(Geometry.rect(0, 0, 2, 1))];
  const inner = new Group([shape], { clip });
  const content = new Group([patterned(inner, 2)]);
  scene.root.add(patterned(content));
  expect(frame()).toBe('R.R.');
  const createImage = vi.spyOn(vg, 'createImage');
  expect([frame(), createImage.mock.calls.length]).toEqual(['R.R.', 0]);
  shape.fill = { paint: BLUE };
  expect(frame()).toBe('B.B.');
  inner.add(dot(1));
  expect(frame()).toBe('BRBR');
  clip.transform = translation(1, 0);
  expect(frame()).toBe('.R.R');
});

test('a tile follows its mask, its bitmaps and the nodes that its filter draws', () => {
  const { vg, scene, frame } = stage();
  const [hole, source, bitmap] = [dot(0), dot(0), new Bitmap(green(2))];
  const content = new Group([bitmap], { mask: { content: hole, mode: 'alpha' } });
  scene.root.add(patterned(content));
  expect(frame()).toBe('G.G.');
  hole.transform = translation(1, 0);
  expect(frame()).toBe('.G.G');
  bitmap.smooth = false;
  const createImage = vi.spyOn(vg, 'createImage');
  frame();
  expect(createImage).toHaveBeenCalled();
  content.mask = undefined;
  content.filter = new FilterGraph({ kind: 'node', node: source });
  expect(frame()).toBe('R.R.');
  source.fill = { paint: BLUE };
  expect(frame()).toBe('B.B.');
});

test('a scene that was to be drawn once follows changes all the same', () => {
  const { vg } = stage();
  const shape = dot(0);
  const scene = new Scene(vg, new Group([patterned(new Group([shape]))]), { drawnOnce: true });
  scene.draw();
  shape.fill = { paint: BLUE };
  scene.draw();
  expect(lettersOf({ width: 4, data: vg.toRgba() })).toBe('B.B.');
});

test('a frame covers the surface at the size that it has then, whatever the target was', () => {
  const { vg, scene, frame } = stage(2);
  scene.root.add(dot(3));
  expect(frame()).toBe('..');
  vg.resizeSurfaceQVG(VG.INVALID_HANDLE, 4, 2);
  expect(frame()).toBe('...R/....');
  vg.clear(0, 0, 4, 2);
  vg.setTargetQVG(vg.createImage(VG.sRGBA_8888, 1, 1, VG.IMAGE_QUALITY_FASTER));
  scene.draw();
  expect([...vg.toRgba().subarray(12, 16)]).toEqual([255, 0, 0, 255]);
});

test('a frame has the rendering quality that the context has then', () => {
  const { vg, scene, frame } = stage(2);
  scene.root.add(dot(0.25));
  expect(frame()).not.toBe('R.');
  vg.seti(VG.RENDERING_QUALITY, VG.RENDERING_QUALITY_NONANTIALIASED);
  expect(frame()).toBe('R.');
});

test('a flood leaves the colour that the next frame is cleared with', () => {
  const { scene, frame } = stage();
  scene.root.add(dot(0)).filter = new FilterGraph({ kind: 'flood', colour: BLUE }, { x: 0, y: 0, width: 1, height: 1 });
  expect([frame(), frame()]).toEqual(['B...', 'B...']);
});

test('new pixels give a bitmap new bounds', () => {
  const { scene, frame } = stage();
  const bitmap = scene.root.add(new Bitmap(green(1), { transform: translation(-2, 0) }));
  expect(frame()).toBe('....');
  bitmap.pixels = green(4);
  expect([frame(), scene.pick(1.5, 0.5)]).toEqual(['GG..', bitmap]);
});

test('large bitmaps that have been replaced do not pile up among many small ones', () => {
  const { vg, scene } = stage();
  for (let i = 0; i < 100; i++) scene.root.add(new Bitmap(green(1)));
  const video = scene.root.add(new Bitmap(green(1)));
  const destroyImage = vi.spyOn(vg, 'destroyImage');
  const pixels = green(2048, 1024);
  for (let i = 0; i < 12; i++) {
    video.pixels = { ...pixels };
    scene.draw();
  }
  expect(destroyImage.mock.calls.length).toBeGreaterThan(4);
});

test.each([
  new Shape(Geometry.rect(NaN, 0, 1, 1)),
  new Shape(Geometry.rect(0, 0, Infinity, 1)),
  new Shape(Geometry.rect(0, 0, 1, 1), { transform: translation(NaN, 0) }),
  new Shape(Geometry.rect(0, 0, 1, 1), { stroke: { paint: RED, width: NaN } }),
])('a node that is not finite does not hide its neighbours (%#)', (bad) => {
  const { scene, frame } = stage();
  const good = dot(2);
  scene.root.add(new Group([bad, good], { transform: translation(1, 0) }));
  expect([frame(), scene.pick(3.5, 0.5)]).toEqual(['...R', good]);
});

test("a group can be emptied, or another filled, from the list of the group's children", () => {
  const nodes = [0, 1, 2, 3].map((x) => dot(x));
  const first = new Group(nodes);
  const second = new Group(first.children);
  expect([first.children, second.children]).toEqual([[], nodes]);
  for (const child of second.children) second.remove(child);
  expect(second.children).toEqual([]);
});

test('an option that is undefined leaves the default', () => {
  const { scene, frame } = stage(1);
  const options = { opacity: undefined, visible: undefined, transform: undefined };
  scene.root.add(new Group([new Shape(Geometry.rect(0, 0, 1, 1), { ...options, fill: { paint: RED } })], options));
  expect(frame()).toBe('R');
});

test('a pose that only fades leaves the moving to another', () => {
  const node = dot(0);
  new Animation()
    .pose(node, [{ time: 0, x: 5 }])
    .pose(node, [{ time: 0, opacity: 0.5 }])
    .seek(0);
  expect([node.transform[4], node.opacity]).toEqual([5, 0.5]);
});

test.each([Geometry.rect(3, 1, -2, -1), Geometry.ellipse(2, 0.5, -1, -9)])(
  'negative sizes can be picked (%#)',
  (outline) => {
    const { scene } = stage();
    const shape = scene.root.add(new Shape(outline, { fill: { paint: RED } }));
    expect([scene.pick(1.5, 0.5), scene.pick(0.5, 0.5)]).toEqual([shape, undefined]);
  },
);

test('an odd number of dashes is repeated', () => {
  const { scene, frame } = stage();
  const line = new GeometryBuilder().moveTo(0, 0.5).lineTo(4, 0.5).build();
  scene.root.add(new Shape(line, { stroke: { paint: RED, dashes: [1] } }));
  expect(frame()).toBe('R.R.');
});

test.each([[[1, 0, 0]], ['red'], [undefined]])('the paint %j is refused', (paint) => {
  const { scene, frame } = stage();
  scene.root.add(new Shape(Geometry.rect(0, 0, 1, 1), { fill: { paint } as never }));
  expect(frame).toThrow('a paint must be [red, green, blue, alpha], a gradient or a pattern');
});

test('a scene can be closed twice, or after its context, but not drawn after', () => {
  const [first, second] = [stage(), stage()];
  second.vg.close();
  for (const { scene } of [first, first, second]) scene.close();
  expect(first.frame).toThrow('the scene is closed');
});
