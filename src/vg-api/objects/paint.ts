// The object behind a VGPaint, and its parameters.

import { bytesWord } from '../../driver/colour.js';
import { Paint, STOP_SIZE } from '../../driver/shading/paint.js';
import type { Renderer } from '../../driver/renderer.js';
import { finiteFloat } from '../../geometry/float32.js';
import { PaintType, Spread, type Tiling } from '../../kernels/shared/modes.js';
import { toUnit } from '../arguments.js';
import { VG } from '../constants.js';
import { MAX_COLOR_RAMP_STOPS } from '../parameters/limits.js';
import { Parameters } from '../parameters/parameters.js';
import { choice, flag, list, type ParameterSpecs, ParameterTable, scalar, vector } from '../parameters/table.js';
import type { ShareGroup } from '../share-group.js';
import { usableStops } from './colour-stops.js';
import type { ImageObject } from './image.js';
import { MOST_SPARES, SharedObject } from './shared-object.js';

/** In the order of VGPaintType. */
const PAINT_TYPES = [PaintType.Colour, PaintType.LinearGradient, PaintType.RadialGradient, PaintType.Pattern];
const SPREADS = [Spread.Pad, Spread.Repeat, Spread.Reflect];

const SPECS: ParameterSpecs<PaintObject, 'VGPaintParamType'> = {
  PAINT_TYPE: choice('VGPaintType', VG.PAINT_TYPE_COLOR, (paint, type) => {
    paint.setType(PAINT_TYPES[type]);
  }),
  PAINT_COLOR: vector([0, 0, 0, 1], ({ look }, values, at) => {
    look.red = toUnit(values[at]);
    look.green = toUnit(values[at + 1]);
    look.blue = toUnit(values[at + 2]);
    look.alpha = toUnit(values[at + 3]);
    look.bytes = bytesWord(look.red, look.green, look.blue, look.alpha);
  }),
  PAINT_LINEAR_GRADIENT: vector([0, 0, 1, 0], (paint, values, at) => {
    paint.look.linear = fillFinite((paint.linear ??= [0, 0, 0, 0]), values, at);
    paint.look.moved = true;
  }),
  PAINT_RADIAL_GRADIENT: vector([0, 0, 0, 0, 1], (paint, values, at) => {
    paint.look.radial = fillFinite((paint.radial ??= [0, 0, 0, 0, 0]), values, at);
    paint.look.moved = true;
  }),
  PAINT_FOCAL_RADIUS_QVG: scalar('float', -1, ({ look }, values, at) => {
    look.focalRadius = finiteFloat(values[at]);
    look.moved = true;
  }),
  PAINT_COLOR_RAMP_SPREAD_MODE: choice(
    'VGColorRampSpreadMode',
    VG.COLOR_RAMP_SPREAD_PAD,
    ({ look, renderer }, spread) => {
      if (look.spread !== SPREADS[spread]) renderer.forgetPaint(look);
      look.spread = SPREADS[spread];
    },
  ),
  PAINT_COLOR_RAMP_STOPS: list('float', STOP_SIZE, MAX_COLOR_RAMP_STOPS, (given) => {
    const stops = usableStops(given);
    return ({ look, renderer }) => {
      look.stops = stops;
      renderer.forgetPaint(look);
    };
  }),
  PAINT_COLOR_RAMP_PREMULTIPLIED: flag(true, ({ look, renderer }, premultiplied) => {
    look.premultipliedRamp = premultiplied;
    renderer.forgetPaint(look);
  }),
  PAINT_PATTERN_TILING_MODE: choice('VGTilingMode', VG.TILE_FILL, ({ look }, tiling: Tiling) => {
    look.tiling = tiling;
  }),
};
const PAINT_PARAMETERS = new ParameterTable('VGPaintParamType', SPECS);

export class PaintObject extends SharedObject {
  static readonly kind = 'paint';

  /** The parameters, made safe for the renderer. */
  readonly look = new Paint();
  /** The same as they were set. */
  readonly parameters: Parameters<PaintObject> = new Parameters<PaintObject>(PAINT_PARAMETERS, this);
  /** The gradients of `look`, once set. They are edited in place, so that animating one allocates nothing. */
  linear: number[] | undefined = undefined;
  radial: number[] | undefined = undefined;
  private type = PaintType.Colour;
  private pattern: ImageObject | undefined = undefined;

  /** Use `create`, which reuses destroyed paints. */
  constructor(private readonly group: ShareGroup) {
    super();
  }

  static create(group: ShareGroup): PaintObject {
    const paint = group.sparePaints.pop();
    if (paint === undefined) return new PaintObject(group);
    paint.holders = 1;
    paint.parameters.reset();
    return paint;
  }

  get renderer(): Renderer {
    return this.group.renderer;
  }

  /** A pattern paint without an image paints its colour. */
  setType(type: PaintType): void {
    this.type = type;
    this.look.moved = true;
    this.look.type = type === PaintType.Pattern && this.pattern === undefined ? PaintType.Colour : type;
  }

  setPattern(image: ImageObject | undefined): void {
    image?.retain();
    this.pattern?.release();
    this.pattern = image;
    this.look.pattern = image?.pixels;
    this.setType(this.type);
  }

  protected dispose(): void {
    this.setPattern(undefined);
    this.renderer.forgetPaint(this.look);
    const { sparePaints } = this.group;
    if (sparePaints.length < MOST_SPARES) sparePaints.push(this);
  }
}

function fillFinite(target: number[], values: readonly number[], at: number): number[] {
  for (let i = 0; i < target.length; i++) target[i] = finiteFloat(values[at + i]);
  return target;
}
