// Placed clusters in, scene nodes out.
import { type Affine, multiply } from '../affine.js';
import { Geometry } from '../geometry.js';
import type { SceneNode } from '../nodes/node.js';
import { Shape } from '../nodes/shape.js';
import { type Fill, isColour } from '../paint.js';
import type { Font } from './font.js';
import type { Cluster } from './shaping.js';

export interface PlacedCluster {
  readonly cluster: Cluster;
  /** From the cluster's coordinates to the text's. */
  readonly transform: Affine;
}

export interface Ink {
  /** Its opacity also fades the glyphs that have colours of their own. */
  readonly fill: Fill | undefined;
  readonly hasStroke: boolean;
  paint(outline: Geometry): SceneNode;
  /** A new node for a glyph that has colours of its own, in the font's units. */
  picture(font: Font, glyph: number): SceneNode | undefined;
}

/**
 * In an opaque colour, each glyph is a shape, so that equal glyphs share one path and one tessellation. Other inks,
 * and letters that join, would show the overlaps and seams, so their glyphs become one outline.
 */
export function glyphNodes(placed: readonly PlacedCluster[], ink: Ink): SceneNode[] {
  const { fill } = ink;
  const opacity = (fill && isColour(fill.paint) ? fill.paint[3] : 1) * (fill?.opacity ?? 1);
  const isOpaque = !ink.hasStroke && fill !== undefined && isColour(fill.paint) && opacity === 1;
  const nodes: SceneNode[] = [];
  const outlines: Geometry[] = [];
  for (const { cluster, transform: toText } of placed) {
    const { font, glyphs, cursive } = cluster;
    for (const glyph of glyphs) {
      const transform = multiply(toText, glyph.transform);
      const outline = font.outline(glyph.id);
      let node = font.hasColour ? ink.picture(font, glyph.id) : undefined;
      if (node) node.opacity = opacity;
      if (node === undefined && outline.segmentCount > 0) {
        if (isOpaque && !cursive) node = new Shape(outline, { fill });
        else outlines.push(outline.transformed(transform));
      }
      if (node === undefined) continue;
      node.transform = transform;
      nodes.push(node);
    }
  }
  return outlines.length === 0 ? nodes : [ink.paint(joined(outlines)), ...nodes];
}

export function joined(outlines: readonly Geometry[]): Geometry {
  const all = { segments: [] as number[], coords: [] as number[] };
  for (const { segments, coords } of outlines) {
    for (const segment of segments) all.segments.push(segment);
    for (const coord of coords) all.coords.push(coord);
  }
  return new Geometry(all.segments, all.coords);
}
