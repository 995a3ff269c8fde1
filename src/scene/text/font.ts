// A typeface at one setting of its axes: its metrics, and its glyphs' outlines, each of which is traced once.
import type * as HarfBuzz from 'harfbuzzjs';
import { GeometryBuilder } from '../geometry-builder.js';
import type { Geometry } from '../geometry.js';
import { hb } from './libraries.js';
import type { Typeface } from './typeface.js';

/** In ems, upwards from the alphabetic baseline. */
export interface Metrics {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  readonly xHeight: number;
  readonly subscript: number;
  readonly superscript: number;
  readonly underline: number;
  readonly strikeout: number;
  /** Of either line. */
  readonly thickness: number;
}

export class Font {
  /** @internal HarfBuzz's own declarations do not compile, so ours must not lead to them. */
  readonly shaper: HarfBuzz.Font;
  /** Fewer than the file says, if the face is tuned to be larger. */
  readonly unitsPerEm: number;
  readonly metrics: Metrics;
  /** Whether any glyph is a picture in colour, rather than an outline. */
  readonly hasColour: boolean;
  private readonly outlines = new Map<number, Geometry>();

  /** @internal */
  constructor(
    readonly typeface: Typeface,
    private readonly face: HarfBuzz.Face,
    axes: readonly (readonly [tag: string, value: number])[],
  ) {
    const shaper = (this.shaper = new hb.Font(face));
    if (axes.length > 0) shaper.setVariations(axes.map(([tag, value]) => new hb.Variation(tag, value)));
    const { scale = 1, ascent, descent, lineGap } = typeface.tuning;
    const em = (this.unitsPerEm = face.upem / scale);
    this.hasColour =
      face.hasColorLayers() || face.hasColorPaint() || face.hasColorPng() || typeface.svgTable !== undefined;
    const extents = shaper.hExtents();
    const { MetricsTag } = hb;
    const metric = (tag: HarfBuzz.MetricsTag): number => shaper.getMetricPositionWithFallback(tag) / em;
    this.metrics = {
      ascent: ascent === undefined ? extents.ascender / em : scale * ascent,
      descent: descent === undefined ? extents.descender / em : -scale * descent,
      lineGap: lineGap === undefined ? extents.lineGap / em : scale * lineGap,
      xHeight: metric(MetricsTag.X_HEIGHT),
      subscript: -metric(MetricsTag.SUBSCRIPT_EM_Y_OFFSET),
      superscript: metric(MetricsTag.SUPERSCRIPT_EM_Y_OFFSET),
      underline: metric(MetricsTag.UNDERLINE_OFFSET),
      strikeout: metric(MetricsTag.STRIKEOUT_OFFSET),
      thickness: metric(MetricsTag.UNDERLINE_SIZE),
    };
  }

  hasFeature(tag: string): boolean {
    return this.face.getTableFeatureTags('GSUB').includes(tag);
  }

  /** In the font's units, with y up. */
  outline(glyph: number): Geometry {
    let outline = this.outlines.get(glyph);
    if (outline === undefined) this.outlines.set(glyph, (outline = this.trace(glyph)));
    return outline;
  }

  private trace(glyph: number): Geometry {
    const builder = new GeometryBuilder();
    for (const { type, values: v } of this.shaper.glyphToJson(glyph)) {
      if (type === 'M') builder.moveTo(v[0], v[1]);
      else if (type === 'L') builder.lineTo(v[0], v[1]);
      else if (type === 'Q') builder.quadTo(v[0], v[1], v[2], v[3]);
      else if (type === 'C') builder.cubicTo(v[0], v[1], v[2], v[3], v[4], v[5]);
      else builder.close();
    }
    return builder.build();
  }
}
