import { describe, expect, test } from 'vitest';
import { type Context, VG } from '../../../src/index.js';
import { BLEND_NAMES, blended, premultiplied, straightened } from '../../support/blend-model.js';
import {
  linearOf,
  MODEL_FORMATS,
  type ModelFormat,
  modelFormat,
  noise,
  type Rgba,
  srgbOf,
} from '../../support/colour-model.js';
import { usePaint } from '../../support/scenes.js';
import { fillColumns, openSmall, rectangle } from '../../support/small-scenes.js';

const WIDTH = 40;
/** In levels of the surface's format. Floats are rounded once; bytes round the source and then each product. */
const IN_FLOATS = 0.505;
const IN_BYTES = 2.5;

const blendMode = (name: string) => VG[`BLEND_${name}` as 'BLEND_SRC'];

function readWords(vg: Context, format: ModelFormat) {
  const bytes = new Uint8Array(4 * WIDTH);
  vg.readPixels(bytes, 0, format.code as never, 0, 0, WIDTH, 1);
  return Array.from({ length: WIDTH }, (_, x) => format.wordAt(bytes, 0, x));
}

/** Noise, with the extremes that the equations treat apart. */
function testPixels(seed: number) {
  const bytes = noise(4 * WIDTH, seed);
  bytes.set(
    [255, 255, 0, 0, 0, 0, 0, 0, 255, 0, 255, 0, 255, 255, 255, 255, 255, 0, 0, 0, 128, 0, 128, 128],
    4 * (seed % 3),
  );
  return bytes;
}

/** The worst error of a draw over noise, against what `expected` makes of each straight pixel that was there. */
function errorOfDraw(vg: Context, format: ModelFormat, draw: () => void, expected: (old: Rgba, x: number) => Rgba) {
  vg.writePixels(testPixels(format.code), 0, format.code as never, 0, 0, WIDTH, 1);
  const before = readWords(vg, format);
  draw();
  const errors = readWords(vg, format).map((word, x) =>
    format.error(word, straightened(expected(format.straight(before[x]), x))),
  );
  return Math.max(...errors);
}

const open = (format: ModelFormat, options = {}) =>
  openSmall({ width: WIDTH, format: format.code as never, ...options });
const mayUseBytes = ({ premultiplied, luminance, maxima }: ModelFormat) =>
  premultiplied || (maxima[3] === 0 && !luminance);

describe.each(MODEL_FORMATS.filter(({ code }) => code < 64))('on $name', (format) => {
  test('every blend mode of a gradient is exact', () => {
    const vg = open(format);
    const [from, to] = [
      [0.1, 0.93, 0, 1],
      [0.83, 0.2, 0, 0.15],
    ];
    const paint = usePaint(vg);
    vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
    vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, [0, 0, WIDTH, 0]);
    vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, [0, ...from, 1, ...to]);
    vg.setParameteri(paint, VG.PAINT_COLOR_RAMP_PREMULTIPLIED, VG.FALSE);
    // Even one that changes nothing keeps source-over from the integer ramps.
    vg.seti(VG.COLOR_TRANSFORM, VG.TRUE);
    const source = (x: number) =>
      format.converted(from.map((c, i) => c + ((to[i] - c) * (x + 0.5)) / WIDTH) as Rgba, false);
    for (const name of BLEND_NAMES) {
      vg.seti(VG.BLEND_MODE, blendMode(name));
      const error = errorOfDraw(
        vg,
        format,
        () => fillColumns(vg),
        (old, x) => blended(name, source(x), old),
      );
      expect(error, name).toBeLessThan(IN_FLOATS);
    }
  });

  test('every blend mode of a colour and of an image is right, whichever arithmetic it takes', () => {
    const vg = open(format);
    const colour: Rgba = [1, 0.3, 0, 0.6];
    const imageFormat = modelFormat(format.linear ? VG.lRGBA_8888_PRE : VG.sRGBA_8888_PRE);
    const bytes = testPixels(100);
    const image = vg.createImage(imageFormat.code as never, WIDTH, 1, VG.IMAGE_QUALITY_FASTER);
    vg.imageSubData(image, bytes, 0, imageFormat.code as never, 0, 0, WIDTH, 1);
    const texel = (x: number) => format.converted(imageFormat.straight(imageFormat.wordAt(bytes, 0, x)), format.linear);
    usePaint(vg, colour);
    for (const name of BLEND_NAMES) {
      const allowed = mayUseBytes(format) || (name === 'SRC_OVER' && format.bits === 32) ? IN_BYTES : IN_FLOATS;
      vg.seti(VG.BLEND_MODE, blendMode(name));
      const filled = errorOfDraw(
        vg,
        format,
        () => fillColumns(vg),
        (old) => blended(name, format.converted(colour, false), old),
      );
      const drawn = errorOfDraw(
        vg,
        format,
        () => vg.drawImage(image),
        (old, x) => blended(name, texel(x), old),
      );
      expect(Math.max(filled, drawn), name).toBeLessThan(allowed);
    }
  });

  test.each(['surface', 'linear'] as const)(
    'half coverage mixes the old and the blended pixel, in %s space',
    (coverageMix) => {
      const vg = open(format, { coverageMix });
      const colour: Rgba = [0.9, 0.3, 0.1, 0.8];
      const half = rectangle(vg, 0, 0, WIDTH, 0.5);
      const converts = coverageMix === 'linear' && !format.linear;
      const mapped = (c: Rgba, curve: (x: number) => number) =>
        converts ? premultiplied(straightened(c).map((x, i) => (i < 3 ? curve(x) : x))) : c;
      usePaint(vg, colour);
      for (const name of ['SRC', 'SRC_OVER', 'MULTIPLY', 'SOFTLIGHT_KHR']) {
        vg.seti(VG.BLEND_MODE, blendMode(name));
        const error = errorOfDraw(
          vg,
          format,
          () => vg.drawPath(half, VG.FILL_PATH),
          (old) => {
            const whole = mapped(blended(name, format.converted(colour, false), old), linearOf);
            return mapped(mapped(premultiplied(old), linearOf).map((c, i) => (c + whole[i]) / 2) as Rgba, srgbOf);
          },
        );
        expect(error, name).toBeLessThan(format.bits >= 16 && !converts ? IN_BYTES : IN_FLOATS);
      }
    },
  );

  test('pixels without coverage keep every bit', () => {
    const vg = open(format, { height: 3 });
    vg.writePixels(testPixels(1), 0, format.code as never, 0, 0, WIDTH, 3);
    const before = readWords(vg, format);
    for (const name of BLEND_NAMES) {
      vg.seti(VG.BLEND_MODE, blendMode(name));
      vg.drawPath(rectangle(vg, 0, 1, WIDTH, 1.5), VG.FILL_PATH);
    }
    expect(readWords(vg, format)).toEqual(before);
  });
});

test('the colour transform scales, biases and clamps straight channels', () => {
  const vg = openSmall({ width: 1, format: VG.sRGBA_8888 });
  usePaint(vg, [0.4, 0.4, 0.4, 0.8]);
  vg.setfv(VG.COLOR_TRANSFORM_VALUES, [0.5, 1000, -1, 0.5, 0, 0, 0.6, 0.2]);
  vg.seti(VG.COLOR_TRANSFORM, VG.TRUE);
  fillColumns(vg);
  expect([...vg.toRgba()]).toEqual([51, 255, 51, 153]);
});

test('an exact gradient is padded with its first and last stops, even where others share their offsets', () => {
  const vg = openSmall({ width: 4, format: VG.sL_8 });
  const paint = usePaint(vg);
  const stops = [
    [0, 0],
    [0, 0.2],
    [0.5, 0.2],
    [0.5, 0.6],
    [1, 0.6],
    [1, 1],
  ];
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
  vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, [1, 0, 3, 0]);
  vg.setParameterfv(
    paint,
    VG.PAINT_COLOR_RAMP_STOPS,
    stops.flatMap(([offset, grey]) => [offset, grey, grey, grey, 1]),
  );
  fillColumns(vg);
  expect([...vg.toRgba().filter((_, i) => i % 4 === 0)]).toEqual([0, 51, 153, 255]);
});
