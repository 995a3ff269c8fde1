/** Scissors, masks and layers. A canvas does the same jobs with `clip` and with another canvas. */
import { createCanvas, Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import { type Context, VG, type VGPath, vgu } from 'queenvg';
import type { Feature } from '../feature.js';
import { skiaDisc, skiaImage, useColour, vgDisc, vgImage } from '../materials.js';

type Numbers = [x: number, y: number, width: number, height: number];

const COLOUR = 0xd0803099;
const CSS_COLOUR = '#d0803099';

function vgOval(vg: Context, [x, y, width, height]: Numbers): VGPath {
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  vgu.ellipse(vg, path, x + width / 2, y + height / 2, width, height);
  return path;
}

function skiaOval([x, y, width, height]: Numbers): Path2D {
  const path = new Path2D();
  path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  return path;
}

/** Whole pixels, from fractions of the side. */
const scaled = (side: number, fractions: Numbers): Numbers => fractions.map((f) => Math.round(f * side)) as Numbers;

/** Rectangles that start at even steps. They overlap if `size` is over 1. */
function grid(across: number, size: number): Numbers[] {
  return Array.from({ length: across * across }, (_, i) => [
    (i % across) / across + 0.01,
    Math.floor(i / across) / across + 0.02,
    size / across,
    size / across,
  ]);
}

/** Each group of clips is set, drawn through and removed. */
function clipped(canvas: SKRSContext2D, groups: Path2D[][], draw: () => void): () => void {
  canvas.fillStyle = CSS_COLOUR;
  return () => {
    for (const clips of groups) {
      canvas.save();
      for (const clip of clips) canvas.clip(clip);
      draw();
      canvas.restore();
    }
  };
}

function scissors(name: string, rects: Numbers[]): Feature {
  return {
    name,
    queenvg(vg, side) {
      const disc = vgDisc(vg, side);
      const values = rects.flatMap((rect) => scaled(side, rect));
      useColour(vg, COLOUR);
      vg.seti(VG.SCISSORING, VG.TRUE);
      return () => {
        vg.setiv(VG.SCISSOR_RECTS, values);
        vg.drawPath(disc, VG.FILL_PATH);
      };
    },
    skia(canvas, side) {
      const disc = skiaDisc(side);
      const clip = new Path2D();
      for (const rect of rects) clip.rect(...scaled(side, rect));
      return clipped(canvas, [[clip]], () => canvas.fill(disc));
    },
  };
}

/** Each group of ovals is intersected, and a disc or an image is drawn through it. */
function clipPaths(name: string, groups: Numbers[][], drawsImage = false): Feature {
  return {
    name,
    queenvg(vg, side) {
      const disc = vgDisc(vg, side);
      const image = vgImage(vg, side);
      const paths = groups.map((ovals) => ovals.map((oval) => vgOval(vg, scaled(side, oval))));
      useColour(vg, COLOUR);
      vg.seti(VG.MASKING, VG.TRUE);
      return () => {
        for (const clips of paths) {
          for (const clip of clips) vg.renderToMask(clip, VG.FILL_PATH, VG.INTERSECT_MASK);
          if (drawsImage) vg.drawImage(image);
          else vg.drawPath(disc, VG.FILL_PATH);
          vg.mask(VG.INVALID_HANDLE, VG.FILL_MASK, 0, 0, side, side);
        }
      };
    },
    skia(canvas, side) {
      const disc = skiaDisc(side);
      const image = skiaImage(side);
      const paths = groups.map((ovals) => ovals.map((oval) => skiaOval(scaled(side, oval))));
      return clipped(canvas, paths, () => (drawsImage ? canvas.drawImage(image, 0, 0) : canvas.fill(disc)));
    },
  };
}

/** The clears leave one row out: a canvas that is cleared all over drops the calls before, and would draw one repeat alone. */
const imageMask: Feature = {
  name: 'mask from an image',
  queenvg(vg, side) {
    const disc = vgDisc(vg, side);
    const image = vgImage(vg, side);
    useColour(vg, COLOUR);
    vg.seti(VG.MASKING, VG.TRUE);
    return () => {
      vg.clear(0, 0, side, side - 1);
      vg.mask(image, VG.SET_MASK, 0, 0, side, side);
      vg.drawPath(disc, VG.FILL_PATH);
    };
  },
  skia(canvas, side) {
    const disc = skiaDisc(side);
    const image = skiaImage(side);
    canvas.fillStyle = CSS_COLOUR;
    return () => {
      canvas.clearRect(0, 0, side, side - 1);
      canvas.globalCompositeOperation = 'source-over';
      canvas.fill(disc);
      canvas.globalCompositeOperation = 'destination-in';
      canvas.drawImage(image, 0, 0);
    };
  },
};

const maskLayers: Feature = {
  name: 'mask layer copied and intersected',
  queenvg(vg, side) {
    const layer = vg.createMaskLayer(side, side);
    vg.mask(vgImage(vg, side), VG.SET_MASK, 0, 0, side, side);
    return () => {
      vg.copyMask(layer, 0, 0, 0, 0, side, side);
      vg.mask(layer, VG.INTERSECT_MASK, 1, 3, side, side);
    };
  },
};

const layer: Feature = {
  name: 'drawing into an image',
  queenvg(vg, side) {
    const disc = vgDisc(vg, side);
    const image = vg.createImage(VG.sRGBA_8888_PRE, side, side, VG.IMAGE_QUALITY_FASTER);
    useColour(vg, COLOUR);
    return () => {
      vg.setTargetQVG(image);
      vg.clear(0, 0, side, side);
      vg.drawPath(disc, VG.FILL_PATH);
      vg.setTargetQVG(VG.INVALID_HANDLE);
      vg.drawImage(image);
    };
  },
  skia(canvas, side) {
    const disc = skiaDisc(side);
    const image = createCanvas(side, side);
    const target = image.getContext('2d');
    target.fillStyle = CSS_COLOUR;
    return () => {
      target.clearRect(0, 0, side, side);
      target.fill(disc);
      canvas.drawImage(image, 0, 0);
    };
  },
};

const WIDE: Numbers = [-0.1, 0.15, 1.05, 0.7];
const TALL: Numbers = [0.2, 0.02, 0.7, 1.1];

export const FEATURES: Feature[] = [
  scissors('scissor, one rectangle', [[0.11, 0.2, 0.8, 0.65]]),
  scissors('scissor, 25 rectangles', grid(5, 0.7)),
  scissors('scissor, 25 that overlap', grid(5, 1.2)),
  clipPaths('mask from a path', [[WIDE]]),
  clipPaths('mask from two paths', [[WIDE, TALL]]),
  clipPaths(
    'mask from each of 16 paths',
    grid(4, 0.9).map((oval) => [oval]),
  ),
  clipPaths('masked image', [[WIDE]], true),
  imageMask,
  maskLayers,
  layer,
];
