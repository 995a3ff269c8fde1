/** Image filters, from one premultiplied image to another. Skia filters an image on its way to the canvas. */
import { type Context, VG, type VGImage } from 'queenvg';
import type { Feature } from '../feature.js';
import { skiaImage, vgImage } from '../materials.js';

type Filtering = (vg: Context, dst: VGImage, src: VGImage) => void;

interface Settings {
  /** The canvas's filter that does the same. */
  readonly css?: string;
  readonly straight?: boolean;
  readonly linear?: boolean;
}

function filter(name: string, apply: Filtering, { css, straight = false, linear = false }: Settings = {}): Feature {
  const queenvg: Feature['queenvg'] = (vg, side) => {
    const [dst, src] = [vgImage(vg, side), vgImage(vg, side)];
    vg.seti(VG.FILTER_FORMAT_PREMULTIPLIED, straight ? VG.FALSE : VG.TRUE);
    vg.seti(VG.FILTER_FORMAT_LINEAR, linear ? VG.TRUE : VG.FALSE);
    return () => {
      apply(vg, dst, src);
      // Skia's result ends on its canvas, so ours is copied to the surface, and pays for that.
      if (css !== undefined) vg.setPixels(0, 0, dst, 0, 0, side, side);
    };
  };
  if (css === undefined) return { name, queenvg };
  return {
    name,
    queenvg,
    skia(canvas, side) {
      const image = skiaImage(side);
      canvas.filter = css;
      return () => canvas.drawImage(image, 0, 0);
    },
  };
}

function blur(deviation: number): Feature {
  const apply: Filtering = (vg, dst, src) => vg.gaussianBlur(dst, src, deviation, deviation, VG.TILE_FILL);
  return filter(`blur of ${deviation}`, apply, { css: `blur(${deviation}px)` });
}

const SEPIA = [0.393, 0.349, 0.272, 0, 0.769, 0.686, 0.534, 0, 0.189, 0.168, 0.131, 0, 0, 0, 0, 1, 0, 0, 0, 0];
const SAME = Uint8Array.from({ length: 256 }, (_, i) => i);
const INVERSE = SAME.map((i) => 255 - i);
const PALETTE = Uint32Array.from(SAME, (i) => i * 0x01000100 + 0x8000ff);
const SHARPEN = [-1, -1, -1, -1, 12, -1, -1, -1, -1];
const BELL = [1, 4, 6, 4, 1];
const LAMP = [1, 0.9, 0.8, 30, 30, 60, 0, 0, 0, 1, 90];
const GRAIN = [0.05, 0, 1, 0, 0];

export const FEATURES = [
  ...[1, 3, 4, 10, 50].map(blur),
  filter('blur of 10 in linear light', (vg, dst, src) => vg.gaussianBlur(dst, src, 10, 10, VG.TILE_FILL), {
    linear: true,
  }),
  filter('colour matrix', (vg, dst, src) => vg.colorMatrix(dst, src, SEPIA), { css: 'sepia(1)', straight: true }),
  filter('lookup', (vg, dst, src) => vg.lookup(dst, src, INVERSE, INVERSE, INVERSE, SAME, false, false), {
    css: 'invert(1)',
    straight: true,
  }),
  filter('single lookup', (vg, dst, src) => vg.lookupSingle(dst, src, PALETTE, VG.ALPHA, false, true)),
  filter('3x3 convolution', (vg, dst, src) => vg.convolve(dst, src, 3, 3, 1, 1, SHARPEN, 1 / 4, 0, VG.TILE_PAD)),
  filter('5x5 separable convolution', (vg, dst, src) =>
    vg.separableConvolve(dst, src, 5, 5, 2, 2, BELL, BELL, 1 / 256, 0, VG.TILE_PAD),
  ),
  filter('dilation by 10', (vg, dst, src) => vg.morphologyQVG(dst, src, VG.DILATE_QVG, 21, 21, 10, 10, VG.TILE_FILL)),
  filter('arithmetic', (vg, dst, src) => vg.arithmeticQVG(dst, src, src, 0.5, 0.3, 0.2, 0)),
  filter('displacement', (vg, dst, src) => vg.displaceQVG(dst, src, src, 20, 20, VG.RED, VG.GREEN)),
  filter('diffuse lighting', (vg, dst, src) => vg.diffuseLightQVG(dst, src, 5, 1, VG.LIGHT_POINT_QVG, LAMP)),
  filter('specular lighting', (vg, dst, src) => vg.specularLightQVG(dst, src, 5, 1, 20, VG.LIGHT_POINT_QVG, LAMP)),
  filter('turbulence, 4 octaves', (vg, dst) => vg.turbulenceQVG(dst, GRAIN, GRAIN, 4, 1, true)),
];
