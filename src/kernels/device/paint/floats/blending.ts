// Blending in floats. Every mode but two is  s Fs + d Fd + sa da mix,  with Porter and Duff's factors Fs and Fd.
import { Blend } from '../../../shared/modes';
import { FormatTrait } from '../../../shared/pixels';
import { GeneralShader } from '../../layouts/shading';
import { ALPHA, BLUE, GREEN, ones, reciprocalOfAlpha, RED } from '../../pixels/channels';
import { decodeChannel, levelsOf, unitsOf } from '../../pixels/levels';
import { quadAt } from '../../pixels/quad';
import { addressOf } from '../../records';
import { addProduct, splatLane, VECTOR, zeros } from '../../vectors';
import { complement, least, luma, mixChannel, most, ratioOrZero, saturation } from './mixing';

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

/** One premultiplied channel. `share` is 0, or the address of a stencil that scales the source for this channel alone. */
function combine(
  source: v128,
  sourceAlpha: v128,
  share: usize,
  d: v128,
  da: v128,
  mix: v128,
  factors: v128,
  family: Family,
): v128 {
  const s = share ? f32x4.mul(source, v128.load(share)) : source;
  const sa = share ? f32x4.mul(sourceAlpha, v128.load(share)) : sourceAlpha;
  if (family == Family.Subtract) return f32x4.sub(d, s);
  const kept = f32x4.mul(d, complement(sa));
  if (family == Family.Invert) return addProduct(kept, sa, complement(d));
  if (family != Family.PorterDuff) return addProduct(addProduct(kept, s, complement(da)), f32x4.mul(sa, da), mix);
  const ofSource = addProduct(splatLane(factors, 0), splatLane(factors, 1), da);
  return addProduct(f32x4.mul(s, ofSource), d, addProduct(splatLane(factors, 2), splatLane(factors, 3), sa));
}

/** Literal arguments make a loop of its own. What depends on a `constant` source alone is then worked out once. */
function blendEach(
  results: usize,
  count: u32,
  sources: usize,
  stencils: usize,
  pixels: usize,
  shader: GeneralShader,
  family: Family,
  blend: Blend,
  constant: bool,
): void {
  const factors = family == Family.PorterDuff ? factorsOf(blend) : zeros();
  const maxima = shader.maxima;
  const units = unitsOf(maxima);
  const premultiplied = (shader.traits & FormatTrait.Premultiplied) != 0;
  const sourceStep: u32 = sources == results ? 1 : 0;
  const first = quadAt(sources, 0);
  let sr = first.red;
  let sg = first.green;
  let sb = first.blue;
  let sa = first.alpha;
  let i: u32 = 0;
  do {
    if (!constant) {
      const source = quadAt(sources, i * sourceStep);
      sr = source.red;
      sg = source.green;
      sb = source.blue;
      sa = source.alpha;
    }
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

    const stencil = addressOf(quadAt(stencils, i));
    red = combine(sr, sa, stencils ? stencil + RED * VECTOR : 0, dr, da, red, factors, family);
    green = combine(sg, sa, stencils ? stencil + GREEN * VECTOR : 0, dg, da, green, factors, family);
    blue = combine(sb, sa, stencils ? stencil + BLUE * VECTOR : 0, db, da, blue, factors, family);
    const alphaFamily = family == Family.PorterDuff ? family : Family.EachChannel;
    const alpha = combine(sa, sa, stencils ? stencil + ALPHA * VECTOR : 0, da, da, ones(), factors, alphaFamily);
    if (constant) quadAt(results, i).set(red, green, blue, alpha);
    else quadAt(results, i).setClamped(red, green, blue, alpha);
  } while (++i < count);
}

function familyOf(blend: Blend): Family {
  if (isFinite(f32x4.extract_lane(factorsOf(blend), 0))) return Family.PorterDuff;
  if (blend == Blend.Subtract) return Family.Subtract;
  if (blend == Blend.Invert) return Family.Invert;
  return blend >= Blend.Hue && blend <= Blend.Luminosity ? Family.WholeColour : Family.EachChannel;
}

/**
 * One colour, by a mode of CSS that bytes cannot do: all of them stay in range. False if the mode is another.
 * @outOfLine
 */
function blendColourByCss(out: usize, count: u32, colour: usize, pixels: usize, shader: GeneralShader): bool {
  const blend: Blend = shader.blend;
  const each = Family.EachChannel;
  if (blend == Blend.SoftLight) blendEach(out, count, colour, 0, pixels, shader, each, Blend.SoftLight, true);
  else if (blend == Blend.ColourDodgeCss)
    blendEach(out, count, colour, 0, pixels, shader, each, Blend.ColourDodgeCss, true);
  else if (blend == Blend.ColourBurnCss)
    blendEach(out, count, colour, 0, pixels, shader, each, Blend.ColourBurnCss, true);
  else if (blend == Blend.Hue) blendEach(out, count, colour, 0, pixels, shader, Family.WholeColour, Blend.Hue, true);
  else if (blend == Blend.Saturation)
    blendEach(out, count, colour, 0, pixels, shader, Family.WholeColour, Blend.Saturation, true);
  else if (blend == Blend.Colour)
    blendEach(out, count, colour, 0, pixels, shader, Family.WholeColour, Blend.Colour, true);
  else if (blend == Blend.Luminosity)
    blendEach(out, count, colour, 0, pixels, shader, Family.WholeColour, Blend.Luminosity, true);
  else return false;
  return true;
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
  if (sources != results && blendColourByCss(results, count, sources, pixels, shader)) return;
  const family = familyOf(blend);
  if (stencils || family == Family.Subtract || family == Family.Invert)
    blendEach(results, count, sources, stencils, pixels, shader, family, blend, false);
  else if (family == Family.PorterDuff)
    blendEach(results, count, sources, 0, pixels, shader, Family.PorterDuff, blend, false);
  else if (family == Family.EachChannel)
    blendEach(results, count, sources, 0, pixels, shader, Family.EachChannel, blend, false);
  else blendEach(results, count, sources, 0, pixels, shader, Family.WholeColour, blend, false);
}
