// Runs a primitive on samples that are spaced otherwise than the layer's pixels, and resamples its result.
import { VG } from '../../vg-api/constants.js';
import type { VGImage } from '../../vg-api/handles.js';
import { multiply, type Point, scaling } from '../affine.js';
import { createImage } from '../drawing/targets.js';
import { type Picture, Workspace } from './workspace.js';

/** A grid has no more samples than this along a side, unless the layer has more pixels. */
const LONGEST_SIDE = 2048;

export function onGrid(
  workspace: Workspace,
  spacing: Point,
  input: Picture,
  run: (grid: Workspace, samples: Picture) => Picture,
): Picture {
  const { vg, layer } = workspace;
  const step = workspace.inPixels(spacing);
  const samplesIn = (pixels: number, apart: number): number =>
    Math.min(Math.max(Math.round(pixels / Math.abs(apart)), 1), Math.max(pixels, LONGEST_SIDE));
  const [width, height] = [samplesIn(layer.width, step.x), samplesIn(layer.height, step.y)];
  const [x, y] = [width / layer.width, height / layer.height];
  const images: VGImage[] = [];
  const grid = new Workspace({
    ...layer,
    width,
    height,
    transform: multiply(scaling(x, y), layer.transform),
    createImage(format) {
      const image = createImage(vg, { width, height }, format);
      images.push(image);
      return image;
    },
  });
  try {
    const result = run(grid, grid.draw(grid.fresh(input.space), [input], VG.BLEND_SRC, { x, y }));
    return workspace.draw(workspace.fresh(result.space), [result], VG.BLEND_SRC, { x: 1 / x, y: 1 / y });
  } finally {
    for (const image of images) vg.destroyImage(image);
  }
}
