// Each primitive as OpenVG calls.
import { type Enum, VG } from '../../vg-api/constants.js';
import type { VGImage } from '../../vg-api/handles.js';
import { transformPoint } from '../affine.js';
import { intersect } from '../bounds.js';
import { BLEND_MODES } from '../drawing/blend-modes.js';
import { TRANSPARENT } from '../paint.js';
import { onGrid } from './grid.js';
import type { ColourSpace, Light, Point3, Primitive, Transfer } from './primitives.js';
import { keepsColours } from './spaces.js';
import { COLOUR_CHANNELS, type Picture, type Workspace } from './workspace.js';

const CHANNELS = { R: VG.RED, G: VG.GREEN, B: VG.BLUE, A: VG.ALPHA };
const EDGES = { none: VG.TILE_FILL, duplicate: VG.TILE_PAD, wrap: VG.TILE_REPEAT };
const LIGHTS = { distant: VG.LIGHT_DISTANT_QVG, point: VG.LIGHT_POINT_QVG, spot: VG.LIGHT_SPOT_QVG };
/** Each operator as the mode that gives it when the backdrop is put on the input. */
const REVERSED_OPERATORS = {
  in: VG.BLEND_DST_IN,
  out: VG.BLEND_DST_OUT_KHR,
  atop: VG.BLEND_DST_ATOP_KHR,
  xor: VG.BLEND_XOR_KHR,
};
const ONLY_ALPHA = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0];
/** OpenVG takes no deviation of 0, but one this small mixes no pixels. */
const NO_BLUR = 0.01;

export function blackened(workspace: Workspace, { image, space }: Picture, wanted = space): Picture {
  const result = workspace.fresh(wanted);
  workspace.workIn(space, 'premultiplied');
  workspace.vg.colorMatrix(result.image, image, ONLY_ALPHA);
  return result;
}

/** The result is a new picture, or an input that nothing else reads. It is in the `wanted` space if that is free. */
export function evaluate(workspace: Workspace, primitive: Primitive, inputs: Picture[], wanted?: ColourSpace): Picture {
  const [input, backdrop] = inputs;
  if ('spacing' in primitive && primitive.spacing) {
    const inPixels = { ...primitive, spacing: undefined };
    return onGrid(workspace, primitive.spacing, input, (grid, samples) => evaluate(grid, inPixels, [samples], wanted));
  }
  const space = keepsColours(primitive) ? input.space : (primitive.space ?? 'sRGB');
  switch (primitive.kind) {
    case 'flood':
      return workspace.filled(wanted ?? 'sRGB', primitive.colour);
    case 'node':
      return { image: workspace.layer.render(primitive.node), space: 'sRGB', readers: 0 };
    case 'backdrop':
      return { image: workspace.layer.backdrop(), space: 'sRGB', readers: 0 };
    case 'offset':
      return offset(workspace, primitive, input);
    case 'tile':
      return tile(workspace, primitive, input);
    case 'merge':
      if (inputs.length === 0) return workspace.filled(wanted ?? space, TRANSPARENT);
      return composite(workspace, inputs, VG.BLEND_SRC_OVER, space, wanted);
    case 'blend':
      return workspace.draw(workspace.writable(backdrop, space), [input], BLEND_MODES[primitive.mode]);
    case 'composite':
      if (keepsColours(primitive)) {
        return workspace.draw(workspace.writable(input), [backdrop], REVERSED_OPERATORS[primitive.operator]);
      }
      return composite(workspace, inputs, REVERSED_OPERATORS[primitive.operator], space, wanted);
    default: {
      const preservesAlpha = primitive.kind === 'convolve' && primitive.preserveAlpha;
      const result = preservesAlpha ? workspace.copyOf(input, wanted ?? space) : workspace.fresh(wanted ?? space);
      const straight = primitive.kind === 'colourMatrix' || primitive.kind === 'transfer';
      if (preservesAlpha) workspace.workIn(space, 'straight', COLOUR_CHANNELS);
      else workspace.workIn(space, straight ? 'straight' : 'premultiplied');
      const images = inputs.map(({ image }) => image);
      applyImageFilter(workspace, primitive, result.image, images, space);
      return result;
    }
  }
}

/** Puts the other pictures on the first. Drawing is quickest, but in linear light its bytes would band dark colours. */
function composite(
  workspace: Workspace,
  [first, ...others]: Picture[],
  mode: Enum<'VGBlendMode'>,
  space: ColourSpace,
  wanted: ColourSpace = 'sRGB',
): Picture {
  if (others.length === 0) return workspace.writable(first);
  if (space === 'sRGB') return workspace.draw(workspace.writable(first, space), others, mode);
  workspace.workIn(space, 'premultiplied');
  return others.reduce((below, above) => {
    const result = workspace.fresh(wanted);
    workspace.vg.compositeQVG(result.image, above.image, below.image, mode);
    if (below !== first) workspace.recycle(below);
    return result;
  }, first);
}

type ImageFilter = Exclude<
  Primitive,
  Primitive<'flood' | 'node' | 'backdrop' | 'offset' | 'tile' | 'merge' | 'blend' | 'composite'>
>;

function applyImageFilter(
  workspace: Workspace,
  primitive: ImageFilter,
  dst: VGImage,
  [src, second]: VGImage[],
  space: ColourSpace,
): void {
  const { vg } = workspace;
  switch (primitive.kind) {
    case 'blur': {
      const { x, y } = workspace.inPixels(primitive.deviation);
      const most = vg.getf(VG.MAX_GAUSSIAN_STD_DEVIATION);
      const [alongX, alongY] = [x, -y].map((deviation) => Math.min(Math.max(deviation, NO_BLUR), most));
      return vg.gaussianBlur(dst, src, alongX, alongY, EDGES[primitive.edges ?? 'none']);
    }
    case 'morphology': {
      const radius = workspace.inPixels(primitive.radius);
      const x = Math.min(Math.max(Math.round(radius.x), 0), workspace.whole.width);
      const y = Math.min(Math.max(Math.round(-radius.y), 0), workspace.whole.height);
      const operation = primitive.operator === 'erode' ? VG.ERODE_QVG : VG.DILATE_QVG;
      return vg.morphologyQVG(dst, src, operation, 2 * x + 1, 2 * y + 1, x, y, VG.TILE_FILL);
    }
    case 'convolve': {
      const { kernel, columns, target, bias = 0, edges = 'duplicate' } = primitive;
      const rows = kernel.length / columns;
      const upwards = kernel.map((_, i) => kernel[(rows - 1 - (i % rows)) * columns + Math.floor(i / rows)]);
      return vg.convolveQVG(dst, src, columns, rows, target.x, rows - 1 - target.y, upwards, bias, EDGES[edges]);
    }
    case 'colourMatrix': {
      const byColumns = primitive.matrix.map((_, i, matrix) => matrix[5 * (i % 4) + Math.floor(i / 4)]);
      return vg.colorMatrix(dst, src, byColumns);
    }
    case 'transfer': {
      const [red, green, blue, alpha] = [primitive.R, primitive.G, primitive.B, primitive.A].map(tableOf);
      return vg.lookup(dst, src, red, green, blue, alpha, space === 'linearRGB', false);
    }
    case 'arithmetic':
      return vg.arithmeticQVG(dst, src, second, ...primitive.k);
    case 'displace': {
      const { x, y } = workspace.inPixels(primitive.scale);
      return vg.displaceQVG(dst, src, second, x, y, CHANNELS[primitive.x], CHANNELS[primitive.y]);
    }
    case 'lighting': {
      const { surfaceScale, constant, specularExponent } = primitive;
      const type = LIGHTS[primitive.light.kind];
      const light = [...primitive.colour.slice(0, 3), ...placedLight(workspace, primitive.light)];
      if (specularExponent === undefined) return vg.diffuseLightQVG(dst, src, surfaceScale, constant, type, light);
      return vg.specularLightQVG(dst, src, surfaceScale, constant, specularExponent, type, light);
    }
    case 'turbulence': {
      const { frequency, octaves, seed = 0, fractal = false, stitch } = primitive;
      const [scaleX, , , scaleY, moveX, moveY] = workspace.layer.transform;
      // SVG samples a pixel at its top left corner.
      const axisX = [frequency.x, -moveX / scaleX, 1 / scaleX, stitch?.x ?? 0, stitch?.width ?? 0];
      const axisY = [frequency.y, (1 - moveY) / scaleY, 1 / scaleY, stitch?.y ?? 0, stitch?.height ?? 0];
      return vg.turbulenceQVG(dst, axisX, axisY, octaves, seed, fractal);
    }
  }
}

function tableOf(transfer: Transfer = (value) => value): Uint8ClampedArray {
  const table = new Uint8ClampedArray(256);
  for (let i = 0; i < table.length; i++) table[i] = 255 * transfer(i / 255);
  return table;
}

/** The eight numbers that follow a light's colour in `diffuseLightQVG`. */
function placedLight({ layer: { transform } }: Workspace, light: Light): number[] {
  if (light.kind === 'distant') {
    const [azimuth, elevation] = [light.azimuth, light.elevation].map((degrees) => (degrees * Math.PI) / 180);
    const level = Math.cos(elevation);
    return [level * Math.cos(azimuth), -level * Math.sin(azimuth), Math.sin(elevation), 0, 0, 0, 0, 0];
  }
  const placed = (point: Point3): number[] => {
    const { x, y } = transformPoint(transform, point.x, point.y);
    return [x, y, (point.z * Math.hypot(transform[0], transform[3])) / Math.SQRT2];
  };
  if (light.kind === 'point') return [...placed(light.position), 0, 0, 0, 0, 0];
  return [...placed(light.position), ...placed(light.pointsAt), light.focus ?? 1, light.coneAngle ?? 90];
}

function offset(workspace: Workspace, { by }: Primitive<'offset'>, input: Picture): Picture {
  const { whole } = workspace;
  const shift = workspace.inPixels(by);
  // Halves round towards zero, so that opposite offsets cancel.
  const [x, y] = [shift.x, shift.y].map((length) => Math.sign(length) * Math.ceil(Math.abs(length) - 0.5));
  if (x === 0 && y === 0) return workspace.writable(input);
  const result = workspace.fresh(input.space);
  workspace.copy(result, x, y, input, whole);
  workspace.clearAround(result, intersect({ ...whole, x, y }, whole));
  return result;
}

/** Copies one tile, and then twice as much each time, in each direction. */
function tile(workspace: Workspace, primitive: Primitive<'tile'>, input: Picture): Picture {
  const first = workspace.pixelsOf(primitive.tile);
  if (first === undefined) return workspace.filled(input.space, TRANSPARENT);
  const { whole } = workspace;
  const result = workspace.fresh(input.space);
  let { width, height } = first;
  for (const x of [(first.x % width) - width, first.x % width]) {
    for (const y of [(first.y % height) - height, first.y % height]) workspace.copy(result, x, y, input, first);
  }
  for (; width < whole.width; width *= 2) workspace.copy(result, width, 0, result, { ...whole, width, height });
  for (; height < whole.height; height *= 2) workspace.copy(result, 0, height, result, { ...whole, height });
  return result;
}
