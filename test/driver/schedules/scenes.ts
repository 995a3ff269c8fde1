/** Scenes that take every pipeline, and both widths of the streamed schedule's counters. */
import { type Context, VG } from '../../../src/index.js';
import { noise } from '../../support/colour-model.js';
import {
  polygonPath,
  type Random,
  randomScene,
  rectangle,
  type Scene,
  tigerScene,
  usePaint,
} from '../../support/scenes.js';

export const BLENDS = [
  VG.BLEND_SRC_OVER,
  VG.BLEND_SRC,
  VG.BLEND_MULTIPLY,
  VG.BLEND_DST_OVER,
  VG.BLEND_ADDITIVE,
] as const;

function drawNoise(vg: Context, random: Random) {
  const image = vg.createImage(VG.sRGBA_8888, 20, 16, VG.IMAGE_QUALITY_FASTER);
  vg.imageSubData(image, noise(4 * 20 * 16, 1), 4 * 20, VG.sRGBA_8888, 0, 0, 20, 16);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  vg.loadMatrix([1.5, random.between(-1, 1), 0, 0, 2, 0, random.between(0, 180), random.between(0, 130), 1]);
  vg.drawImage(image);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_PATH_USER_TO_SURFACE);
  vg.destroyImage(image);
}

/** Draws that take the general pipeline, among others that do not. */
export const generalScene = (blends: readonly (typeof BLENDS)[number][]) =>
  randomScene(7, (vg, random) => {
    vg.seti(VG.BLEND_MODE, random.pick(blends));
    if (random.between(0, 1) < 0.3) drawNoise(vg, random);
  });

const clippedScene = randomScene(8, (vg, random) => {
  const corners = random.around(3, [vg.width / 2 - 30, vg.height / 2 - 20], vg.height / 2);
  vg.setiv(
    VG.SCISSOR_RECTS,
    corners.flatMap(([x, y]) => [Math.floor(x), Math.floor(y), 61, 43]),
  );
  vg.setiv(VG.SCISSORING, [random.pick([0, 0, 1])]);
  vg.setiv(VG.MASKING, [random.pick([0, 1])]);
  vg.seti(VG.BLEND_MODE, random.pick([VG.BLEND_SRC_OVER, VG.BLEND_SRC_OVER, VG.BLEND_MULTIPLY]));
  const operation = random.pick([VG.UNION_MASK, VG.SUBTRACT_MASK]);
  vg.renderToMask(polygonPath(vg, [random.around(5, [0, 0], 40)]), VG.FILL_PATH, operation);
});

const windingScene: Scene = (vg) => {
  usePaint(vg, [0, 0.5, 1, 0.7]);
  vg.seti(VG.FILL_RULE, VG.NON_ZERO);
  [255, 256, 512].forEach((depth, i) => {
    const outlines = Array.from({ length: depth }, () =>
      rectangle(-9 + 40 * i, 20.5 * i, 170.3 + 30 * i, 20.5 * i + 9),
    );
    vg.drawPath(polygonPath(vg, outlines), VG.FILL_PATH);
  });
};

export const SCENES = {
  tiger: tigerScene,
  'random scene 1': randomScene(1),
  'random scene 2': randomScene(2),
  'blend modes and images': generalScene(BLENDS),
  'scissors and masks': clippedScene,
  'deep windings': windingScene,
};
