// The last float stage: mixes blended colours with the surface's by coverage, and rounds them to its format.
import { FormatTrait, ShaderFlags } from '../../../shared/pixels';
import { GeneralShader } from '../../layouts/shading';
import { clampToAlpha } from '../../pixels/alpha';
import { ALPHA, BLUE, ones, reciprocalOfAlpha, RED, scaleAndJoin } from '../../pixels/channels';
import { changeSpace } from '../../pixels/gamma';
import { decodeChannel, encodePixels, levelsOf, topsOf, unitsOf } from '../../pixels/levels';
import { Quad, quadAt } from '../../pixels/quad';
import { addProduct, VECTOR, zeros } from '../../vectors';
import { FULL_COVERAGE, isFull } from '../blend';

function between(from: v128, to: v128, share: v128): v128 {
  return addProduct(from, f32x4.sub(to, from), share);
}

/** One straight channel of the mix, of which the blended colour makes `share`. */
function mixStraight(old: v128, blended: v128, share: v128, inLinear: bool): v128 {
  return changeSpace(
    between(changeSpace(old, false, inLinear), changeSpace(blended, false, inLinear), share),
    inLinear,
    false,
  );
}

/**
 * Changes only the pixels that are `partial`, so that a whole one does not depend on its neighbours.
 * @outOfLine
 */
function mixByCoverage(quad: Quad, pixels: v128, coverage: v128, partial: v128, shader: GeneralShader): void {
  const units = unitsOf(shader.maxima);
  const levels = levelsOf(pixels, shader.maxima);
  const oldAlpha = decodeChannel(levels, ALPHA, units);
  const overOld = shader.traits & FormatTrait.Premultiplied ? reciprocalOfAlpha(oldAlpha) : ones();
  const overNew = reciprocalOfAlpha(quad.alpha);
  const alpha = between(oldAlpha, quad.alpha, coverage);
  const share = f32x4.min(f32x4.mul(f32x4.mul(quad.alpha, coverage), reciprocalOfAlpha(alpha)), ones());
  const inLinear = (shader.flags & ShaderFlags.MixesInLinear) != 0;
  for (let channel = RED; channel <= BLUE; channel++) {
    const at = changetype<usize>(quad) + channel * VECTOR;
    const blended = v128.load(at);
    const old = f32x4.mul(decodeChannel(levels, channel, units), overOld);
    const mixed = mixStraight(old, f32x4.mul(blended, overNew), share, inLinear);
    v128.store(at, v128.bitselect(f32x4.mul(mixed, alpha), blended, partial));
  }
  quad.alpha = v128.bitselect(alpha, quad.alpha, partial);
}

function storeEach(
  pixels: usize,
  count: u32,
  quads: usize,
  coverage: usize,
  step: usize,
  shader: GeneralShader,
  whole: bool,
): void {
  const maxima = shader.maxima;
  const tops = topsOf(maxima);
  const units = unitsOf(maxima);
  const missing = i32x4.splat(shader.missing);
  const premultiplied = (shader.traits & FormatTrait.Premultiplied) != 0;
  let i: u32 = 0;
  do {
    const quad = quadAt(quads, i);
    const alpha = quad.alpha;
    let fresh: v128;
    if (premultiplied) {
      // Rounding could carry a colour that equals its alpha past it.
      fresh = clampToAlpha(scaleAndJoin(quad.red, quad.green, quad.blue, alpha, tops));
    } else {
      const weight = reciprocalOfAlpha(alpha);
      const red = f32x4.mul(quad.red, weight);
      const green = f32x4.mul(quad.green, weight);
      fresh = v128.or(encodePixels(red, green, f32x4.mul(quad.blue, weight), alpha, maxima, tops, units), missing);
    }
    if (!whole) fresh = v128.bitselect(v128.load(pixels), fresh, i32x4.eq(coverageOfQuad(coverage, step, i), zeros()));
    v128.store(pixels, fresh);
    pixels += VECTOR;
  } while (++i < count);
}

function coverageOfQuad(coverage: usize, step: usize, index: u32): v128 {
  return v128.load16x4_u(coverage + (index >> 1) * step + 8 * (index & 1));
}

/** @outOfLine */
export function storeQuads(
  pixels: usize,
  count: u32,
  quads: usize,
  coverage: usize,
  step: usize,
  shader: GeneralShader,
): void {
  if (step == 0 && isFull(v128.load(coverage))) {
    storeEach(pixels, count, quads, coverage, 0, shader, true);
    return;
  }
  for (let i: u32 = 0; i < count; i++) {
    const covered = coverageOfQuad(coverage, step, i);
    const partial = v128.and(i32x4.lt_s(covered, i32x4.splat(FULL_COVERAGE)), i32x4.gt_s(covered, zeros()));
    if (!v128.any_true(partial)) continue;
    const share = f32x4.mul(f32x4.convert_i32x4_s(covered), f32x4.splat(1 / <f32>FULL_COVERAGE));
    mixByCoverage(quadAt(quads, i), v128.load(pixels + i * VECTOR), share, partial, shader);
  }
  storeEach(pixels, count, quads, coverage, step, shader, false);
}
