// The integer pipeline: a colour, or an image times a colour, blended into a surface of premultiplied or opaque bytes.
import { Blend, PaintType } from '../../../shared/modes';
import { ImageUse, Mapping } from '../../../shared/pixels';
import { COLUMN_BYTES } from '../../../shared/tiles';
import { GeneralShader, Sampler } from '../../layouts/shading';
import { fillVectors } from '../../vectors';
import { isFull } from '../blend';
import { imageOf, paintOf } from '../shader-slots';
import { blendColumns, compositeOver, mixColumns, tintColumns, WHITE } from './compositing';
import { copyBytes } from './copying';
import { sampleBytes } from './sampling';
import { stretchBytes } from './stretching';

function sample(out: usize, count: u32, spare: usize, room: u32, sampler: Sampler, column: u32, row: u32): void {
  const mapping: Mapping = sampler.mapping;
  if (mapping == Mapping.WholePixels) copyBytes(out, count, spare, sampler, column, row);
  else if (mapping == Mapping.Upright) stretchBytes(out, count, spare, room, sampler, column, row);
  else sampleBytes(out, count, spare, sampler, column, row);
}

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
    const replaces = full && blend == Blend.Src && tint == WHITE;
    sample(
      replaces ? pixels : sources,
      count,
      spare,
      <u32>(spare - sources) / COLUMN_BYTES,
      drawsImage ? imageOf(shader) : paintOf(shader),
      column,
      row,
    );
    if (replaces) return;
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
