// Stages between the paint and blending: multiplying by an image, the colour transform, and the surface's colour space.
import { FormatTrait, ShaderFlags } from '../../../shared/pixels';
import { GeneralShader } from '../../layouts/shading';
import { ALPHA, BLUE, clampTo, GREEN, ones, reciprocalOfAlpha, RED } from '../../pixels/channels';
import { changeSpace, luminance, weighedForLuminance } from '../../pixels/gamma';
import { quadAt } from '../../pixels/quad';
import { addProduct, splatLane } from '../../vectors';

/** @outOfLine */
export function fillQuads(quads: usize, count: u32, shader: GeneralShader): void {
  const red = f32x4.splat(shader.red);
  const green = f32x4.splat(shader.green);
  const blue = f32x4.splat(shader.blue);
  const alpha = f32x4.splat(shader.alpha);
  for (let i: u32 = 0; i < count; i++) quadAt(quads, i).set(red, green, blue, alpha);
}

/** @outOfLine */
export function multiplyQuads(quads: usize, count: u32, factors: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const quad = quadAt(quads, i);
    const factor = quadAt(factors, i);
    const red = f32x4.mul(quad.red, factor.red);
    const green = f32x4.mul(quad.green, factor.green);
    quad.set(red, green, f32x4.mul(quad.blue, factor.blue), f32x4.mul(quad.alpha, factor.alpha));
  }
}

/**
 * A stencil for a surface that has one colour channel.
 * @outOfLine
 */
export function greyStencil(quads: usize, count: u32): void {
  for (let i: u32 = 0; i < count; i++) {
    const quad = quadAt(quads, i);
    const grey = weighedForLuminance(quad.red, quad.green, quad.blue);
    quad.set(grey, grey, grey, quad.alpha);
  }
}

function transformed(value: v128, channel: i32, scales: v128, biases: v128): v128 {
  return clampTo(addProduct(splatLane(biases, channel), value, splatLane(scales, channel)), ones());
}

/** @outOfLine */
export function adaptSource(quads: usize, count: u32, shader: GeneralShader): void {
  const scales = shader.scales;
  const biases = shader.biases;
  const fromLinear = (shader.flags & ShaderFlags.LinearSource) != 0;
  const traits: u32 = shader.traits;
  const linear = (traits & FormatTrait.Linear) != 0;
  for (let i: u32 = 0; i < count; i++) {
    const quad = quadAt(quads, i);
    const straighten = reciprocalOfAlpha(quad.alpha);
    let red = transformed(f32x4.mul(quad.red, straighten), RED, scales, biases);
    let green = transformed(f32x4.mul(quad.green, straighten), GREEN, scales, biases);
    let blue = transformed(f32x4.mul(quad.blue, straighten), BLUE, scales, biases);
    if (traits & FormatTrait.Luminance) {
      red = green = blue = luminance(red, green, blue, fromLinear, linear);
    } else {
      red = changeSpace(red, fromLinear, linear);
      green = changeSpace(green, fromLinear, linear);
      blue = changeSpace(blue, fromLinear, linear);
    }
    const alpha = transformed(quad.alpha, ALPHA, scales, biases);
    quad.setWeighted(red, green, blue, alpha, alpha);
  }
}
