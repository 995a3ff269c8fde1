// The records that follow a `GeneralShader`.
import { GeneralShader, Sampler } from '../layouts/shading';
import { addressOf, bytesOf } from '../records';

export function shaderBytes(): usize {
  return bytesOf<GeneralShader>() + 2 * bytesOf<Sampler>();
}

export function paintOf(shader: GeneralShader): Sampler {
  return changetype<Sampler>(addressOf(shader) + bytesOf<GeneralShader>());
}

export function imageOf(shader: GeneralShader): Sampler {
  return changetype<Sampler>(addressOf(paintOf(shader)) + bytesOf<Sampler>());
}
