// A colour glyph, from the COLR table or a bitmap, as scene nodes. HarfBuzz walks the tables and calls back.
import type * as HarfBuzz from 'harfbuzzjs';
import type { RgbaImage } from '../../codec/rgba-image.js';
import { type Affine, IDENTITY, multiply, type Point } from '../affine.js';
import type { BlendMode } from '../drawing/blend-modes.js';
import { Geometry } from '../geometry.js';
import { Bitmap } from '../nodes/bitmap.js';
import { Group } from '../nodes/group.js';
import type { SceneNode } from '../nodes/node.js';
import { Shape } from '../nodes/shape.js';
import { type Colour, type Gradient, isColour, type Paint } from '../paint.js';
import type { Font } from './font.js';
import { hb } from './libraries.js';

export interface GlyphPainting {
  /** For the parts that take the text's own colour. Its alpha is left for the whole glyph. */
  readonly foreground: Colour;
  readonly decodePng?: (bytes: Uint8Array) => RgbaImage;
  /** For a part that cannot be drawn. */
  readonly drop: (reason: string) => void;
}

const SPREADS = ['pad', 'repeat', 'reflect'] as const;
/** The COLR table's composite modes from `FIRST_BLEND` on. Those before it are Porter and Duff's. */
const BLENDS = (
  'plus-lighter screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion ' +
  'multiply hue saturation color luminosity'
).split(' ') as BlendMode[];
const FIRST_BLEND = 12;
/** In font units, which are 16-bit. */
const EVERYWHERE = Geometry.rect(-(2 ** 15), -(2 ** 15), 2 ** 16, 2 ** 16);

const colourOf = ({ red, green, blue, alpha }: HarfBuzz.Color): Colour => [
  red / 255,
  green / 255,
  blue / 255,
  alpha / 255,
];

class Canvas {
  readonly transforms: Affine[] = [IDENTITY];
  readonly clips: Geometry[] = [];
  readonly groups = [new Group([], { isolated: true })];
  /** Nothing may be thrown through the shaper, so faults wait here. */
  readonly faults = new Set<string>();

  constructor(readonly font: Font) {}

  get transform(): Affine {
    return this.transforms[this.transforms.length - 1];
  }

  get group(): Group {
    return this.groups[this.groups.length - 1];
  }

  clip(outline: Geometry): void {
    this.clips.push(outline.transformed(this.transform));
  }

  /** Fills what the clips leave. */
  fill(ink: Paint): void {
    const paint = isColour(ink) ? ink : { ...ink, transform: this.transform };
    const [outline = EVERYWHERE, ...outer] = this.clips.toReversed();
    const clipped = (node: SceneNode, clip: Geometry): SceneNode => new Group([node], { clip: new Shape(clip) });
    this.group.add(outer.reduce(clipped, new Shape(outline, { fill: { paint } })));
  }

  composite(mode: HarfBuzz.PaintCompositeMode): void {
    const source = this.group;
    this.groups.pop();
    const { SRC_OVER, SRC_IN, DEST_IN, DEST_OVER } = hb.PaintCompositeMode;
    const { group } = this;
    const backdrop = (): Group => new Group(group.children);
    if (mode === SRC_IN) source.mask = { content: backdrop(), mode: 'alpha' };
    else if (mode >= FIRST_BLEND) source.blendMode = BLENDS[mode - FIRST_BLEND];
    else if (mode !== SRC_OVER && mode !== DEST_IN && mode !== DEST_OVER) this.faults.add(`composite mode ${mode}`);

    if (mode === DEST_IN) group.add(backdrop()).mask = { content: source, mode: 'alpha' };
    else group.add(mode === DEST_OVER ? new Group([source, backdrop()]) : source);
  }
}

/** A font's stops may lie outside 0 to 1, so the gradient's ends move to the outermost. */
function rampOf({ extend, colorStops }: HarfBuzz.ColorLine): Pick<Gradient, 'stops' | 'spread'> & { ends: number[] } {
  const sorted = colorStops.toSorted((a, b) => a.offset - b.offset);
  const first = sorted.at(0)?.offset ?? 0;
  const reach = (sorted.at(-1)?.offset ?? 0) - first || 1;
  const stops = sorted.map(({ offset, color }) => ({ offset: (offset - first) / reach, colour: colourOf(color) }));
  return { stops, spread: SPREADS[extend], ends: [first, first + reach] };
}

let canvas: Canvas;
let callbacks: HarfBuzz.PaintFuncs | undefined;

function createCallbacks(): HarfBuzz.PaintFuncs {
  const on = new hb.PaintFuncs();
  on.setPushTransformFunc((a, b, c, d, e, f) => canvas.transforms.push(multiply(canvas.transform, [a, b, c, d, e, f])));
  on.setPopTransformFunc(() => canvas.transforms.pop());
  on.setPushClipGlyphFunc((glyph) => canvas.clip(canvas.font.outline(glyph)));
  on.setPushClipRectangleFunc((x0, y0, x1, y1) => canvas.clip(Geometry.rect(x0, y0, x1 - x0, y1 - y0)));
  on.setPopClipFunc(() => canvas.clips.pop());
  on.setPushGroupFunc(() => canvas.groups.push(new Group([], { isolated: true })));
  on.setPopGroupFunc((mode) => canvas.composite(mode));
  on.setColorFunc((_isForeground, colour) => canvas.fill(colourOf(colour)));
  on.setLinearGradientFunc((line, x0, y0, x1, y1, x2, y2) => {
    // The stripes are parallel to the line from the first point to the third.
    const [normalX, normalY] = [y2 - y0, x0 - x2];
    const reach = ((x1 - x0) * normalX + (y1 - y0) * normalY) / (normalX ** 2 + normalY ** 2) || 0;
    const { ends, ...ramp } = rampOf(line);
    const [from, to] = ends.map((t): Point => ({ x: x0 + t * reach * normalX, y: y0 + t * reach * normalY }));
    canvas.fill({ kind: 'linear', from, to, ...ramp });
  });
  on.setRadialGradientFunc((line, x0, y0, r0, x1, y1, r1) => {
    const { ends, ...ramp } = rampOf(line);
    const [from, to] = ends.map((t) => ({
      x: x0 + t * (x1 - x0),
      y: y0 + t * (y1 - y0),
      radius: Math.max(0, r0 + t * (r1 - r0)),
    }));
    canvas.fill({ kind: 'radial', from, to, ...ramp });
  });
  on.setSweepGradientFunc(() => canvas.faults.add('sweep gradient'));
  return on;
}

/** In the font's units, with y up. Undefined for a glyph that is only an outline. */
export function colourGlyph(font: Font, glyph: number, painting: GlyphPainting): Group | undefined {
  const png = font.shaper.getGlyphColorPng(glyph);
  if (png) return bitmapGlyph(png, font, glyph, painting);
  const [red, green, blue] = painting.foreground.map((channel) => Math.round(255 * channel));
  canvas = new Canvas(font);
  callbacks ??= createCallbacks();
  const isPainted = font.shaper.paintGlyphOrFail(glyph, callbacks, undefined, 0, { red, green, blue, alpha: 255 });
  for (const fault of canvas.faults) painting.drop(`a colour glyph's ${fault} cannot be drawn`);
  return isPainted ? canvas.group : undefined;
}

/** As wide as its advance, and centred on the line: this build of HarfBuzz does not give a bitmap's own box. */
function bitmapGlyph(png: Uint8Array, font: Font, glyph: number, painting: GlyphPainting): Group | undefined {
  const pixels = painting.decodePng?.(png);
  if (pixels === undefined) {
    painting.drop('a glyph that is a bitmap cannot be drawn without decodePng');
    return undefined;
  }
  const scale = font.shaper.glyphHAdvance(glyph) / pixels.width;
  const top = (font.unitsPerEm * (font.metrics.ascent + font.metrics.descent) + scale * pixels.height) / 2;
  return new Group([new Bitmap(pixels, { transform: [scale, 0, 0, -scale, 0, top] })]);
}
