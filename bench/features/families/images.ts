/** `drawImage` and pattern paint. */
import { type Enum, VG } from 'queenvg';
import type { Feature } from '../feature.js';
import { skiaDisc, skiaImage, useColour, vgDisc, vgImage } from '../materials.js';

/** Each OpenVG quality, and the canvas's setting that filters alike. */
const QUALITIES = {
  nearest: [VG.IMAGE_QUALITY_NONANTIALIASED, undefined],
  bilinear: [VG.IMAGE_QUALITY_FASTER, 'low'],
  prefiltered: [VG.IMAGE_QUALITY_BETTER, 'medium'],
  bicubic: [VG.IMAGE_QUALITY_BETTER, 'high'],
} as const;

interface Look {
  readonly quality?: keyof typeof QUALITIES;
  readonly scale?: number;
  readonly degrees?: number;
  readonly opacity?: number;
  readonly format?: Enum<'VGImageFormat'>;
}

/** The image is as large as it takes to fill the picture, and turns about its centre. */
function drawImage(name: string, { quality = 'bilinear', scale = 1, degrees = 0, opacity = 1, format }: Look): Feature {
  const [ours, theirs] = QUALITIES[quality];
  return {
    name,
    queenvg(vg, side) {
      const image = vgImage(vg, Math.round(side / scale), format);
      vg.seti(VG.IMAGE_QUALITY, ours);
      vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
      vg.translate(side / 2, side / 2);
      vg.rotate(degrees);
      vg.translate(-side / 2, -side / 2);
      vg.scale(scale, scale);
      if (opacity < 1) vg.seti(VG.IMAGE_MODE, VG.DRAW_IMAGE_MULTIPLY);
      useColour(vg, 0xffffff00 + Math.round(255 * opacity));
      return () => vg.drawImage(image);
    },
    skia(canvas, side) {
      const image = skiaImage(Math.round(side / scale), format === VG.sRGBX_8888);
      canvas.imageSmoothingEnabled = theirs !== undefined;
      canvas.imageSmoothingQuality = theirs ?? 'low';
      canvas.translate(side / 2, side / 2);
      canvas.rotate((degrees * Math.PI) / 180);
      canvas.translate(-side / 2, -side / 2);
      canvas.scale(scale, scale);
      canvas.globalAlpha = opacity;
      return () => canvas.drawImage(image, 0, 0);
    },
  };
}

function pattern(name: string, degrees: number): Feature {
  return {
    name,
    queenvg(vg, side) {
      const disc = vgDisc(vg, side);
      const paint = vg.createPaint();
      vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_PATTERN);
      vg.setParameteri(paint, VG.PAINT_PATTERN_TILING_MODE, VG.TILE_REPEAT);
      vg.paintPattern(paint, vgImage(vg, 40));
      vg.setPaint(paint, VG.FILL_PATH);
      vg.translate(side / 2, side / 2);
      vg.rotate(degrees);
      vg.translate(-side / 2, -side / 2);
      return () => vg.drawPath(disc, VG.FILL_PATH);
    },
    skia(canvas, side) {
      const disc = skiaDisc(side);
      canvas.fillStyle = canvas.createPattern(skiaImage(40), 'repeat') ?? '';
      canvas.translate(side / 2, side / 2);
      canvas.rotate((degrees * Math.PI) / 180);
      canvas.translate(-side / 2, -side / 2);
      return () => canvas.fill(disc);
    },
  };
}

/** Many small images that overlap. */
const sprites: Feature = {
  name: 'sprites',
  queenvg(vg, side) {
    const image = vgImage(vg, 24);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    return () => {
      everyPlace(side, (x, y) => {
        vg.loadIdentity();
        vg.translate(x, y);
        vg.drawImage(image);
      });
    };
  },
  skia(canvas, side) {
    const image = skiaImage(24);
    return () => {
      everyPlace(side, (x, y) => canvas.drawImage(image, x, y));
    };
  },
};

function everyPlace(side: number, draw: (x: number, y: number) => void): void {
  for (let y = 0; y < side; y += 21) for (let x = 0; x < side; x += 21) draw(x, y);
}

const perspective: Feature = {
  name: 'in perspective',
  queenvg(vg, side) {
    const image = vgImage(vg, side);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.loadMatrix([1, 0, 0, 0.25, 1.5, 0.5 / side, 0, 0, 1]);
    return () => vg.drawImage(image);
  },
};

const stencil: Feature = {
  name: 'as a stencil',
  queenvg(vg, side) {
    const image = vgImage(vg, side, VG.A_8);
    vg.seti(VG.IMAGE_MODE, VG.DRAW_IMAGE_STENCIL);
    useColour(vg, 0x3060c0ff);
    return () => vg.drawImage(image);
  },
};

export const FEATURES = [
  drawImage('blit', {}),
  drawImage('blit with an opacity', { opacity: 0.6 }),
  drawImage('blit, opaque', { format: VG.sRGBX_8888 }),
  drawImage('blit, straight alpha', { format: VG.sRGBA_8888 }),
  drawImage('enlarged, nearest', { quality: 'nearest', scale: 2 }),
  drawImage('enlarged, bilinear', { scale: 1.6 }),
  drawImage('enlarged, bicubic', { quality: 'bicubic', scale: 1.6 }),
  drawImage('shrunk, bilinear', { scale: 0.8 }),
  drawImage('shrunk, prefiltered', { quality: 'prefiltered', scale: 0.4 }),
  drawImage('turned, nearest', { quality: 'nearest', degrees: 20 }),
  drawImage('turned, bilinear', { degrees: 20 }),
  sprites,
  perspective,
  stencil,
  pattern('pattern', 0),
  pattern('pattern, turned', 20),
];
