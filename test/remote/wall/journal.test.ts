import { expect, test } from 'vitest';
import { retainTiger } from '../../../src/cli/inputs/tiger.js';
import { createContext, VG, vgu } from '../../../src/index.js';
import { Player } from '../../../src/remote/player.js';
import { Journal } from '../../../src/remote/wall/journal.js';
import { MessageSplitter } from '../../../src/remote/wire/messages.js';
import { newPath, Random, tigerScene } from '../../support/scenes.js';
import { capture } from '../capture.js';
import { digest } from '../workout.js';

const WALL = { x: 0, y: 0, width: 40, height: 32 };
const sizeOf = (batches) => batches.reduce((sum, { length }) => sum + length, 0);

function compacted(packets, mostBytes?) {
  const journal = new Journal(WALL, mostBytes);
  for (const packet of packets) journal.add(packet);
  return journal.compact();
}

function pictureAfter(batches) {
  const vg = createContext({ ...WALL, hostThreads: 1 });
  const player = new Player(vg, { refused: (error) => expect.unreachable(error.message) });
  for (const message of new MessageSplitter().split(Buffer.concat(batches))) player.play(message);
  const picture = digest(vg.toRgba());
  vg.close();
  return picture;
}

/** Calls in any order, on a few objects that come and go. It presents now and then, which cuts a packet. */
function randomProgram(vg, random) {
  const { width, height } = WALL;
  const number = () => random.between(0, 30);
  const blob = (path = newPath(vg)) => (vgu.ellipse(vg, path, number(), number(), 5 + number(), 5 + number()), path);
  const picture = () => vg.createImage(VG.sRGBA_8888, 16, 16, VG.IMAGE_QUALITY_FASTER);
  const [paths, paints, images] = [
    [blob(), blob()],
    [vg.createPaint(), vg.createPaint()],
    [picture(), picture()],
  ];
  const contexts = [VG.INVALID_HANDLE, vg.createContextQVG()];
  const surface = vg.createSurfaceQVG(VG.sRGBA_8888, 16, 16, true);
  const font = vg.createFont(0);
  vg.setGlyphToPath(font, 1, paths[0], false, [0, 0], [1, 1]);
  const any = (list) => random.pick(list);
  const replace = (list, destroy, made) => (vg[destroy](list.shift()), list.push(made));
  const upload = (image, side) =>
    vg.imageSubData(
      image,
      Uint8Array.from({ length: 4 * side }, () => 8 * number()),
      0,
      VG.sRGBA_8888,
      0,
      0,
      side,
      side,
    );
  const steps = [
    ...Array(5).fill(() => vg.drawPath(any(paths), any([1, 2, 3]))),
    ...Array(2).fill(() => vg.clear(0, 0, any([width, width, 9]), height)),
    () => vg.setfv(VG.CLEAR_COLOR, random.colour()),
    () => vg.setf(VG.STROKE_LINE_WIDTH, number() / 5),
    () => vg.setiv(VG.SCISSOR_RECTS, [number(), 0, 20, 20]),
    () => vg.setfv(VG.SCISSORING, [any([0, 0, 1])]),
    () => vg.seti(VG.MASKING, any([0, 1])),
    () => vg.setiv(VG.MATRIX_MODE, [any([VG.MATRIX_PATH_USER_TO_SURFACE, VG.MATRIX_IMAGE_USER_TO_SURFACE])]),
    () => vg.loadIdentity(),
    () => vg.translate(number() / 9, 1),
    () => vg.setPaint(any(paints), any([1, 2, 3])),
    () => vg.setColor(any(paints), 2 ** 27 * number()),
    () => vg.setParameteri(any(paints), VG.PAINT_TYPE, any([VG.PAINT_TYPE_COLOR, VG.PAINT_TYPE_PATTERN])),
    () => vg.paintPattern(any(paints), any(images)),
    () => replace(paints, 'destroyPaint', vg.createPaint()),
    () => replace(paths, 'destroyPath', blob()),
    () => replace(images, 'destroyImage', any([picture, () => vg.childImage(images[1], 0, 0, 16, 16)])()),
    () => (vg.clearPath(paths[0], VG.PATH_CAPABILITY_ALL), blob(paths[0])),
    () => vg.modifyPathCoords(any(paths), 0, 1, [number(), number()]),
    () => vg.transformPath(paths[0], paths[1]),
    () => upload(any(images), any([8, 16])),
    () => vg.drawImage(any(images)),
    () => vg.drawGlyph(font, 1, VG.FILL_PATH, false),
    () => vg.setfv(VG.GLYPH_ORIGIN, [0, 0]),
    () => vg.renderToMask(any(paths), VG.FILL_PATH, any([VG.SET_MASK, VG.UNION_MASK])),
    () => vg.mask(VG.INVALID_HANDLE, any([VG.FILL_MASK, VG.CLEAR_MASK]), 0, 0, any([width, 9]), height),
    () => vg.setContextQVG(any(contexts)),
    () => {
      vg.setTargetQVG(surface);
      steps[any([0, 5])]();
      vg.getPixels(any(images), 0, 0, 0, 0, 16, 16);
      vg.setTargetQVG(VG.INVALID_HANDLE);
    },
    () => vg.present(),
  ];
  for (let step = 0; step < 250; step++) any(steps)();
}

test('a server that joins from the journal at any time ends with the picture of one that saw every call', () => {
  let saved = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const packets = capture(WALL, (vg) => randomProgram(vg, new Random(seed)));
    const expected = pictureAfter(packets);
    for (const cut of [packets.length >> 1, packets.length - 1, packets.length]) {
      const past = compacted(compacted(packets.slice(0, cut)));
      expect(pictureAfter([...past, ...packets.slice(cut)]), `seed ${seed}, packet ${cut}`).toBe(expected);
      saved += sizeOf(packets.slice(0, cut)) - sizeOf(past);
    }
  }
  expect(saved).toBeGreaterThan(0);
});

test.each([
  ['keeps its paths', (vg) => retainTiger(vg)],
  ['makes its paths anew', (vg) => () => tigerScene(vg)],
])('an animation that %s takes constant space', (_, prepare) => {
  const sizeAfter = (frames) => {
    const packets = capture(WALL, (vg) => {
      const draw = prepare(vg);
      for (let frame = 0; frame < frames; frame++) {
        vg.clear(0, 0, WALL.width, WALL.height);
        vg.loadIdentity();
        vg.rotate(frame);
        draw();
        vg.finish();
      }
    });
    return sizeOf(compacted(packets));
  };
  expect(sizeAfter(20)).toBe(sizeAfter(3));
});

test('a picture that only ever grows is given up at the limit', () => {
  const packets = capture(WALL, (vg) => Array.from({ length: 100 }, (_, x) => vg.clear(x, 0, 1, 1)));
  expect(sizeOf(compacted(packets, 4000))).toBe(sizeOf(packets));
  expect(compacted(packets, 1000)).toBeUndefined();
});
