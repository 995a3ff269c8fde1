// Blending in floats. Every mode but two is  s Fs + d Fd + sa da mix,  with Porter and Duff's factors Fs and Fd.
import { Blend } from '../../../shared/modes';
import { FormatTrait } from '../../../shared/pixels';
import { GeneralShader } from '../../layouts/shading';
import { ALPHA, BLUE, GREEN, laneOf, ones, reciprocalOfAlpha, RED } from '../../pixels/channels';
import { decodeChannel, levelsOf, unitsOf } from '../../pixels/levels';
import { addProduct, VECTOR, zeros } from '../../vectors';
import { complement, least, luma, mixChannel, most, ratioOrZero, saturation } from './mixing';
import { quadAt } from './quad';

enum Family {
  PorterDuff,
  Subtract,
  Invert,
  EachChannel,
  WholeColour,
}

/** Fs = a + b da and Fd = c + e sa, as (a, b, c, e). Infinite for the modes that are not of that form. */
function factorsOf(blend: Blend): v128 {
  switch (blend) {
    case Blend.Clear:
      return f32x4(0, 0, 0, 0);
    case Blend.Src:
      return f32x4(1, 0, 0, 0);
    case Blend.Dst:
      return f32x4(0, 0, 1, 0);
    case Blend.SrcOver:
      return f32x4(1, 0, 1, -1);
    case Blend.DstOver:
      return f32x4(1, -1, 1, 0);
    case Blend.SrcIn:
      return f32x4(0, 1, 0, 0);
    case Blend.DstIn:
      return f32x4(0, 0, 0, 1);
    case Blend.SrcOut:
      return f32x4(1, -1, 0, 0);
    case Blend.DstOut:
      return f32x4(0, 0, 1, -1);
    case Blend.SrcAtop:
      return f32x4(0, 1, 1, -1);
    case Blend.DstAtop:
      return f32x4(1, -1, 0, 1);
    case Blend.Xor:
      return f32x4(1, -1, 1, -1);
    case Blend.Additive:
      return f32x4(1, 0, 1, 0);
    default:
      return f32x4.splat(Infinity);
  }
}

/** One premultiplied channel. A stencil's `share` scales the source for this channel alone. */
function combine(
  source: v128,
  sourceAlpha: v128,
  share: v128,
  d: v128,
  da: v128,
  mix: v128,
  factors: v128,
  family: Family,
): v128 {
  const s = f32x4.mul(source, share);
  const sa = f32x4.mul(sourceAlpha, share);
  if (family == Family.Subtract) return f32x4.sub(d, s);
  const kept = f32x4.mul(d, complement(sa));
  if (family == Family.Invert) return addProduct(kept, sa, complement(d));
  if (family != Family.PorterDuff) return addProduct(addProduct(kept, s, complement(da)), f32x4.mul(sa, da), mix);
  const ofSource = addProduct(laneOf(factors, 0), laneOf(factors, 1), da);
  return addProduct(f32x4.mul(s, ofSource), d, addProduct(laneOf(factors, 2), laneOf(factors, 3), sa));
}

function blendEach(
  results: usize,
  count: u32,
  sources: usize,
  stencils: usize,
  pixels: usize,
  shader: GeneralShader,
  family: Family,
): void {
  const blend: Blend = shader.blend;
  const factors = family == Family.PorterDuff ? factorsOf(blend) : zeros();
  const maxima = shader.maxima;
  const units = unitsOf(maxima);
  const premultiplied = (shader.traits & FormatTrait.Premultiplied) != 0;
  const sourceStep: u32 = sources == results ? 1 : 0;
  for (let i: u32 = 0; i < count; i++) {
    const source = quadAt(sources, i * sourceStep);
    const sr = source.red;
    const sg = source.green;
    const sb = source.blue;
    const sa = source.alpha;
    const levels = levelsOf(v128.load(pixels + i * VECTOR), maxima);
    const da = decodeChannel(levels, ALPHA, units);
    const weight = premultiplied ? ones() : da;
    const dr = f32x4.mul(decodeChannel(levels, RED, units), weight);
    const dg = f32x4.mul(decodeChannel(levels, GREEN, units), weight);
    const db = f32x4.mul(decodeChannel(levels, BLUE, units), weight);

    const overSa = reciprocalOfAlpha(sa);
    const overDa = reciprocalOfAlpha(da);
    let red = zeros();
    let green = zeros();
    let blue = zeros();
    if (family == Family.EachChannel) {
      red = mixChannel(blend, f32x4.mul(sr, overSa), f32x4.mul(dr, overDa));
      green = mixChannel(blend, f32x4.mul(sg, overSa), f32x4.mul(dg, overDa));
      blue = mixChannel(blend, f32x4.mul(sb, overSa), f32x4.mul(db, overDa));
    } else if (family == Family.WholeColour) {
      // One colour gives the hue. Its distance from grey is stretched to the wanted saturation, as far as fits.
      const ownHue = blend == Blend.Hue || blend == Blend.Colour;
      const grey =
        blend == Blend.Luminosity ? f32x4.mul(luma(sr, sg, sb), overSa) : f32x4.mul(luma(dr, dg, db), overDa);
      const hueGrey = ownHue ? luma(sr, sg, sb) : luma(dr, dg, db);
      red = f32x4.sub(ownHue ? sr : dr, hueGrey);
      green = f32x4.sub(ownHue ? sg : dg, hueGrey);
      blue = f32x4.sub(ownHue ? sb : db, hueGrey);
      const ownSaturation = blend == Blend.Saturation || blend == Blend.Colour;
      const wanted = ownSaturation
        ? f32x4.mul(saturation(sr, sg, sb), overSa)
        : f32x4.mul(saturation(dr, dg, db), overDa);
      const roomBelow = ratioOrZero(grey, f32x4.neg(least(red, green, blue)));
      const roomAbove = ratioOrZero(complement(grey), most(red, green, blue));
      const stretch = least(ratioOrZero(wanted, saturation(red, green, blue)), roomBelow, roomAbove);
      red = addProduct(grey, red, stretch);
      green = addProduct(grey, green, stretch);
      blue = addProduct(grey, blue, stretch);
    }

    const stencil = quadAt(stencils, i);
    const alphaFamily = family == Family.PorterDuff ? family : Family.EachChannel;
    quadAt(results, i).setClamped(
      combine(sr, sa, stencils ? stencil.red : ones(), dr, da, red, factors, family),
      combine(sg, sa, stencils ? stencil.green : ones(), dg, da, green, factors, family),
      combine(sb, sa, stencils ? stencil.blue : ones(), db, da, blue, factors, family),
      combine(sa, sa, stencils ? stencil.alpha : ones(), da, da, ones(), factors, alphaFamily),
    );
  }
}

/**
 * Blends `sources` with the surface's `pixels`. They are the `results` themselves, or else one quad that stands for
 * all. `stencils` is 0 if there are none.
 * @outOfLine
 */
export function blendQuads(
  results: usize,
  count: u32,
  sources: usize,
  stencils: usize,
  pixels: usize,
  shader: GeneralShader,
): void {
  const blend: Blend = shader.blend;
  if (isFinite(f32x4.extract_lane(factorsOf(blend), 0))) {
    blendEach(results, count, sources, stencils, pixels, shader, Family.PorterDuff);
  } else if (blend == Blend.Subtract || blend == Blend.Invert) {
    blendEach(
      results,
      count,
      sources,
      stencils,
      pixels,
      shader,
      blend == Blend.Invert ? Family.Invert : Family.Subtract,
    );
  } else if (blend >= Blend.Hue && blend <= Blend.Luminosity) {
    blendEach(results, count, sources, stencils, pixels, shader, Family.WholeColour);
  } else {
    blendEach(results, count, sources, stencils, pixels, shader, Family.EachChannel);
  }
}
