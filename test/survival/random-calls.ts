// Random programs over the whole table of C functions. Most arguments are sensible, so that the rest get far.
import { type Context, VG } from '../../src/index.js';
import { callC } from '../../src/vg-api/c/call.js';
import type { CParameter } from '../../src/vg-api/c/signature.js';
import { signatureOf, SIGNATURES } from '../../src/vg-api/c/table.js';
import { type EnumerationName, valuesOf } from '../../src/vg-api/constants.js';
import { ENUMERATIONS } from '../../src/vg-api/enumerations.js';
import { VGU } from '../../src/vg-api/vgu/constants.js';
import { Dice } from './seeds.js';

export type Argument = number | null | Float32Array | Int32Array | Uint8Array;
export type Call = readonly [name: string, ...args: Argument[]];

const WILD_FLOATS = [NaN, Infinity, -Infinity, 1e38, -1e38, 3.4e38, 1e-38, 1e-45, 0, -0, 1e-7, 1e9, -1e9, 2 ** 31, 7e4];
const WILD_INTEGERS = [0, -1, 2 ** 31 - 1, -(2 ** 31), 2 ** 31 - 9, 2 ** 30, 65_536, -65_536, 16_385];
/** C cannot pass these as integers, but JavaScript can. */
const NOT_INTEGERS = [NaN, Infinity, -Infinity, 1e38, 0.5, 2.5];
/** The table's own order depends on the module loader. */
const NAMES = SIGNATURES.map(({ name }) => name).sort();
const HANDLE_TYPES = ['VGPath', 'VGPaint', 'VGImage', 'VGMaskLayer', 'VGFont', 'VGSurfaceQVG', 'VGContextQVG'];
const DRAWS = ['vgDrawPath', 'vgDrawPath', 'vgDrawPath', 'vgDrawImage', 'vgDrawImage', 'vgRenderToMask', 'vgSetPaint'];
const FIRST_OBJECTS = ['Path', 'Paint', 'Image'].flatMap((kind) => Array<string>(3).fill(`vgCreate${kind}`));

const CHOICES = Object.entries({
  MATRIX_MODE: 'VGMatrixMode',
  FILL_RULE: 'VGFillRule',
  IMAGE_QUALITY: 'VGImageQuality',
  RENDERING_QUALITY: 'VGRenderingQuality',
  BLEND_MODE: 'VGBlendMode',
  IMAGE_MODE: 'VGImageMode',
  STROKE_CAP_STYLE: 'VGCapStyle',
  STROKE_JOIN_STYLE: 'VGJoinStyle',
  STROKE_DASH_PHASE_RESET: 'VGboolean',
  COLOR_TRANSFORM: 'VGboolean',
  MASKING: 'VGboolean',
  SCISSORING: 'VGboolean',
  FILTER_FORMAT_LINEAR: 'VGboolean',
  FILTER_FORMAT_PREMULTIPLIED: 'VGboolean',
  FILTER_CHANNEL_MASK: 'VGImageChannel',
  PAINT_TYPE: 'VGPaintType',
  PAINT_COLOR_RAMP_SPREAD_MODE: 'VGColorRampSpreadMode',
  PAINT_COLOR_RAMP_PREMULTIPLIED: 'VGboolean',
  PAINT_PATTERN_TILING_MODE: 'VGTilingMode',
} as const);

/** How many floats each takes, and how large a sensible one is. */
const VECTORS = Object.entries({
  SCISSOR_RECTS: [12, 50],
  COLOR_TRANSFORM_VALUES: [8, 1],
  STROKE_LINE_WIDTH: [1, 12],
  STROKE_MITER_LIMIT: [1, 9],
  STROKE_DASH_PATTERN: [4, 9],
  STROKE_DASH_PHASE: [1, 50],
  TILE_FILL_COLOR: [4, 1],
  CLEAR_COLOR: [4, 1],
  GLYPH_ORIGIN: [2, 20],
  PAINT_COLOR: [4, 1],
  PAINT_COLOR_RAMP_STOPS: [10, 1],
  PAINT_LINEAR_GRADIENT: [4, 60],
  PAINT_RADIAL_GRADIENT: [5, 40],
  PAINT_FOCAL_RADIUS_QVG: [1, 9],
});

/** Makes a call. Returns its result, its error, and the arrays that it may have written. */
export function perform(vg: Context, [name, ...given]: Call) {
  const args = given.map((value) => (typeof value === 'object' && value ? value.slice() : value));
  const result = callC(vg, name, args);
  const { parameters } = signatureOf(name);
  const written = args.filter((_, i) => parameters[i].role === 'output' || parameters[i].role === 'buffer');
  return { result, error: vg.getError(), written };
}

/** Writes a program by running it on `vg`, which records its errors, to learn the handles. */
export function* randomCalls(vg: Context, seed: number, count: number): Generator<Call> {
  const author = new Author(new Dice(seed));
  for (let i = 0; i < count; i++) {
    const call = i < FIRST_OBJECTS.length ? author.callOf(FIRST_OBJECTS[i]) : author.next();
    yield call;
    author.learn(call, perform(vg, call).result);
  }
}

class Author {
  /** Destroyed handles stay for a while, so that some calls get stale ones. */
  private readonly handles = new Map(HANDLE_TYPES.map((type) => [type, [] as number[]]));
  private readonly wildness: number;

  constructor(private readonly dice: Dice) {
    this.wildness = dice.pick([0.003, 0.02, 0.1]);
  }

  next(): Call {
    const { dice } = this;
    const kind = dice.unit();
    if (kind < 0.25) return this.setting();
    if (kind < 0.35) return this.callOf('vgAppendPathData');
    if (kind < 0.38) return this.callOf(dice.pick(['vgImageSubData', 'vgLoadIdentity', 'vgPaintPattern']));
    return this.callOf(dice.pick(kind < 0.6 ? DRAWS : NAMES));
  }

  callOf(name: string): Call {
    return [name, ...signatureOf(name).parameters.map((parameter) => this.argument(name, parameter))];
  }

  learn([name]: Call, result: unknown) {
    const handles = this.handles.get(signatureOf(name).returns);
    if (handles && result && handles.push(result as number) > 4) handles.shift();
  }

  private setting(): Call {
    const { dice } = this;
    const [name, values] = dice.pick<[string, EnumerationName | number[]]>([...CHOICES, ...VECTORS]);
    const [setter, ...owner] = name.startsWith('PAINT') ? ['vgSetParameter', this.handle('VGPaint')] : ['vgSet'];
    if (typeof values === 'string') return [`${setter}i`, ...owner, VG[name], dice.pick(valuesOf(values))];
    return [`${setter}fv`, ...owner, VG[name], values[0], this.floats(values[0], values[1])];
  }

  private argument(call: string, parameter: CParameter): Argument {
    const { dice } = this;
    const { name, type, pointer } = parameter;
    const wild = dice.chance(this.wildness);
    if (pointer) return wild && dice.chance(0.3) ? null : this.array(parameter);
    if (type === 'VGfloat') return name === 'bias' ? this.float(0.1) : this.float(this.sizeOf(call, name));
    if (wild) return dice.pick([...WILD_INTEGERS, ...NOT_INTEGERS, this.handle('VGHandle')]);
    if (type === 'VGHandle' || this.handles.has(type)) return dice.chance(0.05) ? 0 : this.handle(type);
    if (name === 'datatype' && dice.chance(0.8)) return VG.PATH_DATATYPE_F;
    if (name === 'paramType') return dice.pick(valuesOf(dice.pick(['VGParamType', 'VGPaintParamType'] as const)));
    if (type in ENUMERATIONS) return dice.pick(valuesOf(type as EnumerationName));
    if (type === 'VGUArcType') return dice.pick([VGU.ARC_OPEN, VGU.ARC_CHORD, VGU.ARC_PIE]);
    return this.integer(call, name);
  }

  private sizeOf(call: string, name: string) {
    return /Scale|Shear/.test(call) || /^(scale|amount|value|k\d|.*Constant)$/.test(name) ? 2 : 60;
  }

  private integer(call: string, name: string) {
    const { dice } = this;
    if (name === 'pathFormat') return VG.PATH_FORMAT_STANDARD;
    if (name === 'capabilities') return call.includes('Remove') ? 1 << dice.whole(2, 11) : VG.PATH_CAPABILITY_ALL;
    if (name === 'allowedQuality') return dice.whole(1, 7);
    if (name === 'rgba') return dice.whole(0, 2 ** 32 - 1);
    if (name === 'dataStride') return dice.pick([0, 4, 200, 256]);
    if (/^(paintModes|glyphIndex)$/.test(name)) return dice.whole(1, 3);
    if (/^(width|height)$/.test(name)) return dice.whole(1, call === 'vgChildImage' ? 9 : 50);
    return /count|num|kernel|start|shift/i.test(name) ? dice.whole(0, 6) : dice.whole(-4, 20);
  }

  private handle(type: string) {
    const { dice } = this;
    return dice.pick(this.handles.get(type === 'VGHandle' ? dice.pick(HANDLE_TYPES) : type) ?? []) ?? 0;
  }

  private float(size: number) {
    const { dice } = this;
    if (dice.chance(this.wildness)) return Math.fround(dice.pick(WILD_FLOATS));
    const value = (dice.unit() * 1.1 - 0.1) * size;
    return Math.fround(dice.chance(0.2) ? Math.round(value) : value);
  }

  private floats(count: number, size: number) {
    return Float32Array.from({ length: count }, () => this.float(size));
  }

  private array({ name, type, pointer }: CParameter): Argument {
    const { dice } = this;
    if (name === 'pathSegments') return Uint8Array.from({ length: 6 }, () => dice.whole(0, 25));
    if (name === 'glyphIndices') return Int32Array.from({ length: 6 }, () => dice.whole(1, 2));
    if (name === 'm') return Float32Array.from([2, 1, 0.02, 1, 2, 0.02, 20, 20, 2], (size) => this.float(size));
    if (type === 'VGfloat' || name === 'pathData') return this.floats(36, /matrix|kernel|axis/.test(name) ? 1 : 70);
    return Int32Array.from({ length: pointer?.kind === 'pixels' ? 3200 : 256 }, () => dice.whole(0, 2 ** 32 - 1));
  }
}
