// Filling a draw that has a clip. Scissors narrow the window that is filled; rows and masks are left to a stencil.
import { DrawFlags, Pipeline } from '../../shared/tiles';
import { Clip, ScissorSpan, ScissorStrip, Stencil } from '../layouts/clip';
import { Draw, Tile } from '../layouts/tile';
import { fill } from '../raster/fill';
import { bytesOf, loadRecord } from '../records';
import { ALL_ROWS, rowsBetween } from './mask-values';

/** The draw itself, if it can be painted as it is in these rows. */
function through(stencil: Stencil, rows: u32): Draw {
  const draw = stencil.painted;
  stencil.rows = rows;
  return rows == ALL_ROWS && stencil.mask == 0 && <Pipeline>draw.pipeline != Pipeline.Mask ? draw : stencil;
}

/** @outOfLine */
function fillClipped(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32, planes: u32): void {
  const buffer = tile.stencil + bytesOf<Stencil>();
  const clip = loadRecord<Clip>(buffer, draw.clip);
  const rows = rowsBetween(tile.strip, clip.bottom, clip.top);
  left = max<u32>(left, clip.left);
  right = min<u32>(right, clip.right);
  if (rows == 0 || left >= right) return;

  const stencil = changetype<Stencil>(tile.stencil);
  stencil.pipeline = <u8>Pipeline.Stencil;
  stencil.flags = draw.flags;
  stencil.painted = draw;
  stencil.mask = clip.mask;
  if (clip.strips == 0) {
    fill(tile, through(stencil, rows), plots, plotsEnd, left, right, planes);
    return;
  }

  const strip = loadRecord<ScissorStrip>(
    buffer,
    clip.strips + (tile.strip - tile.firstStrip) * bytesOf<ScissorStrip>(),
  );
  for (let at = strip.spans, end = strip.spansEnd; at < end; at += bytesOf<ScissorSpan>()) {
    const span = loadRecord<ScissorSpan>(buffer, at);
    if (span.left >= right) break;
    if (span.right <= left || (span.rows & rows) == 0) continue;
    fill(
      tile,
      through(stencil, span.rows & rows),
      plots,
      plotsEnd,
      max(left, span.left),
      min(right, span.right),
      planes,
    );
  }
}

/** As `fill`, within the draw's clip if it has one. */
export function fillDraw(
  tile: Tile,
  draw: Draw,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  planes: u32,
): void {
  if (draw.flags & DrawFlags.Clipped) fillClipped(tile, draw, plots, plotsEnd, left, right, planes);
  else fill(tile, draw, plots, plotsEnd, left, right, planes);
}
