// Tessellation: a path in, the polygons of its fill or stroke out, all in path units. They stay within `tolerance` of the
// true shape; given a `view`, they do so only inside it. A path that needs too many points throws `TooComplex`.
import type { Box } from './box.js';
import { type AnyPath, type GeometryModule, geometryModule } from './module.js';
import { Polygons } from './polygons.js';
import { strokeReach, type StrokeStyle } from './stroke-style.js';

export function tessellateFill(path: AnyPath, tolerance: number, view?: Box): Polygons {
  prepare(path, view).calls.fill(tolerance, view !== undefined);
  return Polygons.latest;
}

/** The result is to be filled by the non-zero rule. */
export function tessellateStroke(path: AnyPath, style: StrokeStyle, tolerance: number, view?: Box): Polygons {
  const { calls, memory, style: record } = prepare(path, view);
  const { dashes } = style;
  record.width = style.width;
  record.cap = style.cap;
  record.join = style.join;
  record.miterLimit = style.miterLimit;
  record.dashCount = dashes.length;
  if (dashes.length > 0) {
    memory.f64.set(dashes, (record.dashes = calls.stage(8 * dashes.length)) >>> 3);
    record.dashPhase = style.dashPhase;
    record.dashPhaseReset = Number(style.dashPhaseReset);
  }
  if (view) record.reach = strokeReach(style);
  calls.stroke(tolerance, view !== undefined);
  return Polygons.latest;
}

function prepare(path: AnyPath, view: Box | undefined): GeometryModule {
  const module = geometryModule();
  module.readOutline(path);
  if (view) module.setView(view);
  return module;
}
