// Phong lighting of a surface whose height is an image's alpha, as SVG's feDiffuseLighting and feSpecularLighting.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { LightType } from '../../shared/filters';
import { Lighting, PlaneRows } from '../layouts/filters';
import { ones } from '../pixels/channels';
import { QUAD_BYTES, quadAt } from '../pixels/quad';
import { addProduct, VECTOR } from '../vectors';
import { power } from './power';
import { columnsFrom, stageEnd } from './stage';

function alphasAt(at: usize): v128 {
  return i32x4.shr_u(v128.load(at), 24);
}

/** Sobel's 1, 2, 1, less the sides that are masked out. */
function smoothed(before: v128, middle: v128, after: v128, hasBefore: v128, hasAfter: v128): v128 {
  return i32x4.add(i32x4.add(middle, middle), i32x4.add(v128.and(before, hasBefore), v128.and(after, hasAfter)));
}

/** How many of a pixel's two neighbours along an axis are in the image. */
function neighbours(hasBefore: v128, hasAfter: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.neg(i32x4.add(hasBefore, hasAfter)));
}

/** SVG's nine pairs of kernels all come to twice the mean slope between whichever neighbours there are. */
function slope(rise: v128, along: v128, across: v128, scale: v128): v128 {
  const run = f32x4.mul(f32x4.max(along, ones()), f32x4.add(across, f32x4.splat(2)));
  return f32x4.div(f32x4.mul(f32x4.convert_i32x4_s(rise), scale), run);
}

/**
 * Stages the x and y of each pixel's normal, whose z is 1, and then its height. `buffer` takes three rows of pixels.
 * @outOfLine
 */
export function stageSurface(
  stage: usize,
  buffer: usize,
  x: i32,
  y: i32,
  count: i32,
  source: PlaneRows,
  lighting: Lighting,
): void {
  const bytes = 4 * (count + 2);
  const room = (bytes + 15) & ~15;
  const first = source.start + 4 * (x - 1);
  let below = streamLoad(buffer, first + max(y - 1, 0) * source.stride, bytes);
  let level = streamLoad(buffer + room, first + y * source.stride, bytes);
  let above = streamLoad(buffer + 2 * room, first + min(y + 1, source.height - 1) * source.stride, bytes);
  const hasBelow = i32x4.splat(y > 0 ? -1 : 0);
  const hasAbove = i32x4.splat(y < source.height - 1 ? -1 : 0);
  const rows = neighbours(hasBelow, hasAbove);
  const lastColumn = i32x4.splat(source.width - 1);
  const heightScale = f32x4.splat(lighting.surfaceScale / 255);
  const slopeScale = f32x4.splat((-2 * lighting.surfaceScale) / 255);

  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES, x += 4) {
    const hasLeft = i32x4.gt_s(columnsFrom(x), i32x4.splat(0));
    const hasRight = i32x4.lt_s(columnsFrom(x), lastColumn);
    const southWest = alphasAt(below);
    const south = alphasAt(below + 4);
    const southEast = alphasAt(below + 8);
    const northWest = alphasAt(above);
    const north = alphasAt(above + 4);
    const northEast = alphasAt(above + 8);
    const here = alphasAt(level + 4);

    const middle = smoothed(south, here, north, hasBelow, hasAbove);
    const left = smoothed(southWest, alphasAt(level), northWest, hasBelow, hasAbove);
    const right = smoothed(southEast, alphasAt(level + 8), northEast, hasBelow, hasAbove);
    const riseX = i32x4.sub(v128.bitselect(right, middle, hasRight), v128.bitselect(left, middle, hasLeft));
    const westRise = i32x4.sub(northWest, southWest);
    const riseY = smoothed(westRise, i32x4.sub(north, south), i32x4.sub(northEast, southEast), hasLeft, hasRight);

    const columns = neighbours(hasLeft, hasRight);
    v128.store(stage, slope(riseX, columns, rows, slopeScale));
    v128.store(stage, slope(riseY, rows, columns, slopeScale), 16);
    v128.store(stage, f32x4.mul(f32x4.convert_i32x4_s(here), heightScale), 32);
    below += VECTOR;
    level += VECTOR;
    above += VECTOR;
  }
}

function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return addProduct(addProduct(f32x4.mul(ax, bx), ay, by), az, bz);
}

function squaredLength(x: v128, y: v128, z: v128): v128 {
  return f32x4.max(dot(x, y, z, x, y, z), f32x4.splat(1e-12));
}

/** The share of a spot light that goes back along the unit vector (x, y, z). */
function beam(x: v128, y: v128, z: v128, light: Lighting): v128 {
  const cosine = f32x4.neg(dot(x, y, z, f32x4.splat(light.aimX), f32x4.splat(light.aimY), f32x4.splat(light.aimZ)));
  return v128.and(power(cosine, light.focus), f32x4.ge(cosine, f32x4.splat(light.coneCosine)));
}

/**
 * Replaces a staged surface by the premultiplied colours that it reflects.
 * @outOfLine
 */
export function shine(stage: usize, x: i32, y: i32, count: i32, light: Lighting, specular: bool): void {
  for (const end = stageEnd(stage, count); stage < end; stage += QUAD_BYTES, x += 4) {
    let toX = f32x4.splat(light.x);
    let toY = f32x4.splat(light.y);
    let toZ = f32x4.splat(light.z);
    if (light.type != LightType.Distant) {
      toX = f32x4.sub(toX, f32x4.add(f32x4.convert_i32x4_s(columnsFrom(x)), f32x4.splat(0.5)));
      toY = f32x4.sub(toY, f32x4.splat(<f32>y + 0.5));
      toZ = f32x4.sub(toZ, v128.load(stage, 32));
      const factor = f32x4.div(ones(), f32x4.sqrt(squaredLength(toX, toY, toZ)));
      toX = f32x4.mul(toX, factor);
      toY = f32x4.mul(toY, factor);
      toZ = f32x4.mul(toZ, factor);
    }
    const share = light.type == LightType.Spot ? beam(toX, toY, toZ, light) : ones();

    // A highlight follows the vector half way to the eye, which is straight above.
    if (specular) toZ = f32x4.add(toZ, ones());
    const normalX = v128.load(stage);
    const normalY = v128.load(stage, 16);
    const lengths = f32x4.sqrt(f32x4.mul(squaredLength(normalX, normalY, ones()), squaredLength(toX, toY, toZ)));
    const cosine = f32x4.div(dot(normalX, normalY, ones(), toX, toY, toZ), lengths);
    const brightness = f32x4.mul(share, power(cosine, specular ? light.specularExponent : 1));

    const red = f32x4.mul(brightness, f32x4.splat(light.red));
    const green = f32x4.mul(brightness, f32x4.splat(light.green));
    const blue = f32x4.mul(brightness, f32x4.splat(light.blue));
    quadAt(stage).set(red, green, blue, specular ? f32x4.max(f32x4.max(red, green), blue) : ones());
  }
}
