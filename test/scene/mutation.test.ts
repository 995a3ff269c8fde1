// A scene that has been changed between frames must look like a new one with the same nodes.
import { expect, test } from 'vitest';
import { createContext } from '../../src/index.js';
import {
  compose,
  effects,
  FilterGraph,
  Geometry,
  Group,
  rotation,
  Scene,
  Shape,
  translation,
} from '../../src/scene/index.js';
import { Random } from '../support/scenes.js';

const SIDE = 48;

/** The same seed makes the same nodes, and the same changes to them. */
function world(seed: number) {
  const random = new Random(seed);
  const upTo = (most: number) => random.between(0, most);
  const outline = () => Geometry.rect(upTo(20), upTo(20), 4 + upTo(20), 4 + upTo(20), upTo(6));
  const colour = () => [upTo(1), upTo(1), upTo(1), 1] as const;
  const shape = () => new Shape(outline(), { fill: { paint: colour() } });
  const pair = () => new Group([shape(), shape()]);
  const [root, clip, mask, content] = [new Group([pair(), pair()]), pair(), pair(), pair()];
  const pattern = { kind: 'pattern', content, tile: { x: 0, y: 0, width: 24, height: 24 } } as const;
  const [drawn, aside] = [[...root.descendants()], [clip, mask, content].flatMap((group) => group.children)];
  const groups = drawn.filter((node) => node instanceof Group);
  const shapesIn = (nodes: unknown[]) => nodes.filter((node) => node instanceof Shape);
  const anyNode = () => random.pick([...drawn, ...aside]);
  const anyShape = () => random.pick(shapesIn([...drawn, ...aside]));
  const changes = [
    () => (anyNode().transform = compose(translation(upTo(30) - 10, upTo(30) - 10), rotation(upTo(40)))),
    () => (anyNode().visible = upTo(1) < 0.7),
    () => (anyNode().opacity = upTo(1)),
    () => (anyNode().filter = random.pick([undefined, new FilterGraph(effects.blur(upTo(2)))])),
    () => (anyShape().geometry = outline()),
    () => (anyShape().fill = { paint: colour() }),
    () => (anyShape().stroke = { paint: colour(), width: upTo(9) }),
    () => (random.pick(shapesIn(drawn)).fill = { paint: pattern }),
    () => (random.pick(drawn).clip = random.pick([undefined, clip])),
    () => (random.pick(drawn).mask = random.pick([undefined, { content: mask, mode: 'luminance' } as const])),
    () => (random.pick(drawn).blendMode = random.pick(['normal', 'multiply'] as const)),
    () => random.pick(groups).add(random.pick(shapesIn(drawn))),
  ];
  return { root, change: () => random.pick(changes)() };
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])('seed %i', (seed) => {
  const vg = createContext({ width: SIDE, height: SIDE, hostThreads: 1 });
  const pictureOf = (scene: Scene) => {
    vg.clear(0, 0, SIDE, SIDE);
    scene.draw();
    return Buffer.from(vg.toRgba()).toString('base64');
  };
  const live = world(seed);
  const scene = new Scene(vg, live.root);
  const pictures = new Set<string>();
  for (let frame = 1; frame <= 40; frame++) {
    live.change();
    const fresh = world(seed);
    for (let i = 0; i < frame; i++) fresh.change();
    const picture = pictureOf(scene);
    expect(picture, `frame ${frame}`).toBe(pictureOf(new Scene(vg, fresh.root)));
    pictures.add(picture);
  }
  vg.close();
  expect(pictures.size).toBeGreaterThan(5);
});
