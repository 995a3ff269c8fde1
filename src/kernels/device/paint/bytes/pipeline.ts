// The integer pipeline: a colour, or an image times a colour, blended into a surface of premultiplied or opaque bytes.
import { Blend, PaintType } from '../../../shared/modes';
import { ImageUse, Mapping } from '../../../shared/pixels';
import { COLUMN_BYTES } from '../../../shared/tiles';
import { GeneralShader } from '../../layouts/shading';
import { fillVectors } from '../../vectors';
import { isFull } from '../blend';
import { imageOf, paintOf } from '../shader-slots';
import { blendColumns, compositeOver, mixColumns, tintColumns, WHITE } from './compositing';
import { canCopy, copyBytes } from './copying';
import { sampleBytes } from './sampling';
import { stretchBytes } from './stretching';

/** Paints `count` columns. `spare` follows `sources`, and each has room for as many. */
export function paintInBytes(
  sources: usize,
  spare: usize,
  shader: GeneralShader,
  pixels: usize,
  column: u32,
  row: u32,
  count: u32,
  coverage: usize,
  step: usize,
): void {
  const blend: Blend = shader.blend;
  const tint = shader.tint;
  const drawsImage = <ImageUse>shader.imageUse != ImageUse.None;
  const sampled = drawsImage || <PaintType>shader.paintType == PaintType.Pattern;
  const full = step == 0 && isFull(v128.load(coverage));
  if (sampled) {
    const sampler = drawsImage ? imageOf(shader) : paintOf(shader);
    const copies = sampler.mapping == Mapping.WholePixels && canCopy(count, sampler, column, row);
    const stretches = sampler.mapping == Mapping.Upright;
    // Where nothing comes between sampling and the surface, the samples go straight to it.
    const plain = full && tint == WHITE;
    const over = plain && blend == Blend.SrcOver && (copies || stretches);
    const out = over || (plain && blend == Blend.Src) ? pixels : sources;
    if (copies) copyBytes(out, count, spare, sampler, column, row, over);
    else if (stretches)
      stretchBytes(out, count, spare, <u32>(spare - sources) / COLUMN_BYTES, sampler, column, row, over);
    else sampleBytes(out, count, spare, sampler, column, row);
    if (out == pixels) return;
    if (blend == Blend.SrcOver) {
      compositeOver(pixels, count, sources, tint, coverage, step, full);
      return;
    }
    if (tint != WHITE) tintColumns(sources, count, tint);
  } else {
    fillVectors(sources, sources + COLUMN_BYTES, i32x4.splat(tint));
  }
  blendColumns(full ? pixels : spare, pixels, count, sources, sampled ? COLUMN_BYTES : 0, blend);
  if (!full) mixColumns(pixels, count, spare, coverage, step);
}
