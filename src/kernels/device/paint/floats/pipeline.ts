// The float pipeline: paint and image, the colour transform, blending, and then coverage. It serves every draw.
// Its stages pass on runs of premultiplied quads.
import { PaintType } from '../../../shared/modes';
import { FormatTrait, ImageUse, ShaderFlags } from '../../../shared/pixels';
import { GeneralShader, Gradient } from '../../layouts/shading';
import { imageOf, paintOf } from '../shader-slots';
import { rowsFrom } from '../texels';
import { blendQuads } from './blending';
import { shadeGradient } from './gradients';
import { sampleFloats } from './sampling';
import { adaptSource, fillQuads, greyStencil, multiplyQuads } from './source';

/** Leaves the blended colours of `columns` columns in `quads`. `spare` is as large. */
export function blendInFloats(
  quads: usize,
  spare: usize,
  shader: GeneralShader,
  pixels: usize,
  column: u32,
  row: u32,
  columns: u32,
): void {
  const count = 2 * columns;
  const rows = rowsFrom(row);
  const use: ImageUse = shader.imageUse;
  const paintType: PaintType = shader.paintType;
  if (use == ImageUse.None && paintType == PaintType.Colour) {
    // The driver has adapted the colour.
    fillQuads(spare, 1, shader);
    blendQuads(quads, count, spare, 0, pixels, shader);
    return;
  }

  if (use == ImageUse.Normal) sampleFloats(quads, count, imageOf(shader), column, rows);
  else if (paintType == PaintType.Colour) fillQuads(quads, count, shader);
  else if (paintType == PaintType.Pattern) sampleFloats(quads, count, paintOf(shader), column, rows);
  else shadeGradient(quads, count, changetype<Gradient>(paintOf(shader)), column, rows);

  if (use == ImageUse.Multiply || use == ImageUse.Stencil) sampleFloats(spare, count, imageOf(shader), column, rows);
  if (use == ImageUse.Multiply) multiplyQuads(quads, count, spare);
  if (use == ImageUse.Stencil && shader.traits & FormatTrait.Luminance) greyStencil(spare, count);
  if (shader.flags & ShaderFlags.AdaptsSource) adaptSource(quads, count, shader);
  blendQuads(quads, count, quads, use == ImageUse.Stencil ? spare : 0, pixels, shader);
}
