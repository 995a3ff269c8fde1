// Draws nodes on one context, and keeps the OpenVG objects that they are bound to. Effects are in `layers.ts`.
import type { RgbaImage } from '../../codec/rgba-image.js';
import type { StrokeStyle } from '../../geometry/stroke-style.js';
import { type Enum, VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGImage, VGPaint } from '../../vg-api/handles.js';
import { type Affine, compose, IDENTITY, invert, multiply, scalesOf, translation } from '../affine.js';
import { intersect, nears, type Rect, type Size, transformRect } from '../bounds.js';
import type { Geometry } from '../geometry.js';
import type { Bitmap } from '../nodes/bitmap.js';
import type { SceneNode } from '../nodes/node.js';
import type { Shape } from '../nodes/shape.js';
import {
  BLACK,
  type Colour,
  type ColourStop,
  type Fill,
  isColour,
  type Pattern,
  requirePaint,
  type Stroke,
} from '../paint.js';
import { Bindings } from './bindings.js';
import { ClipRun } from './clip-runs.js';
import { BoundRamp } from './gradients.js';
import { drawWithEffects, hasEffects } from './layers.js';
import { BoundPath, PassingPath } from './paths.js';
import { BoundPattern } from './patterns.js';
import { State } from './state.js';
import { imageOf, isPartial, selectTarget, surfaceOf, type Target } from './targets.js';
import { Revisions, valuesIn } from './values.js';

const SILHOUETTE: Fill = { paint: BLACK };
/** A crisp edge through the centres of pixels goes to their right and below them, as in browsers. Here y runs up. */
const PAST_CENTRES = translation(1 / 256, -1 / 256);

export class Painter {
  /** While a clip is drawn: every shape is filled, opaquely, and nothing else shows. */
  silhouettes = false;
  /** Whether the context holds only a region of its surface, which must fit the regions around it. */
  drawsTile = false;
  /** Where drawing goes now. `within` changes it. */
  target!: Target;
  /** How many have been begun. */
  private frame = 0;
  private readonly revisions = new Revisions();
  private readonly state: State;
  /** One paint takes every flat colour in turn. */
  private readonly flatPaint: VGPaint;
  private readonly flatColour = [0.5, 0, 0, 0];
  private readonly paths: Bindings<Geometry, BoundPath>;
  /** For the first frame only. */
  private passingPath: PassingPath | undefined;
  private readonly ramps: Bindings<readonly ColourStop[], BoundRamp>;
  private readonly patterns: Bindings<Pattern, BoundPattern>;
  private readonly bitmaps: Bindings<RgbaImage, VGImage>;

  constructor(
    readonly vg: Context,
    drawsOnce: boolean,
  ) {
    const destroyPaint = ({ handle }: { handle: VGPaint }): void => vg.destroyPaint(handle);
    this.state = new State(vg);
    this.flatPaint = vg.createPaint();
    this.paths = new Bindings<Geometry, BoundPath>({
      create: (geometry) => new BoundPath(vg, geometry),
      destroy: ({ handle }) => vg.destroyPath(handle),
      bytesOf: ({ coordCount }) => 4 * coordCount,
    });
    this.passingPath = drawsOnce ? new PassingPath(vg) : undefined;
    this.ramps = new Bindings<readonly ColourStop[], BoundRamp>({
      create: (stops) => new BoundRamp(vg, stops),
      destroy: destroyPaint,
      bytesOf: () => 0,
    });
    this.patterns = new Bindings<Pattern, BoundPattern>({
      create: (pattern) => new BoundPattern(this, pattern),
      destroy: destroyPaint,
      bytesOf: (_, { bytes }) => bytes,
    });
    this.bitmaps = new Bindings<RgbaImage, VGImage>({
      create: (pixels) => imageOf(vg, pixels),
      destroy: (image) => vg.destroyImage(image),
      bytesOf: ({ data }) => data.length,
    });
  }

  /** The pixels of the current target that can be drawn. */
  get view(): Rect {
    return this.target.view;
  }

  /** Draws a whole scene on the surface, in the context's rendering quality. `viewFor` gives pixels from the top left. */
  drawFrame(root: SceneNode, viewFor: (surface: Size) => Affine): void {
    const { extent } = (this.target = surfaceOf(this.vg));
    const toPixels = multiply([1, 0, 0, -1, 0, extent.height], viewFor(extent));
    this.drawsTile = isPartial(extent);
    this.state.quality = this.vg.geti(VG.RENDERING_QUALITY);
    this.frame++;
    if (this.frame > 1) this.dropPassingPath();
    for (const bindings of this.allBindings) bindings.nextFrame(() => valuesIn(root));
    this.resume();
    try {
      this.draw(root, toPixels, 1);
    } finally {
      this.state.setAntialiased(true);
    }
  }

  /** Destroys every object that was bound. */
  release(): void {
    for (const bindings of this.allBindings) bindings.clear();
    this.dropPassingPath();
    this.vg.destroyPaint(this.flatPaint);
  }

  /** Changes when the content's picture may have. A scene that is drawn once need not look. */
  revisionOf(content: SceneNode): number {
    return this.passingPath ? 0 : this.revisions.of(content, this.frame);
  }

  /** Takes the context back, whatever its state. */
  resume(): void {
    this.state.reset();
    selectTarget(this.vg, this.target);
  }

  /** Sends what `draw` draws to another target. */
  within(target: Target, draw: () => void): void {
    const outer = this.target;
    selectTarget(this.vg, (this.target = target));
    try {
      draw();
    } finally {
      selectTarget(this.vg, (this.target = outer));
    }
  }

  /** Keeps what `draw` draws to some pixels of the whole view. */
  scissored(wholeView: Rect, draw: () => void): void {
    const view = intersect(wholeView, this.view);
    if (view) this.within({ ...this.target, view, wholeView, scissored: true }, draw);
  }

  /** Draws a node with its transform and its effects, unless it is out of view. */
  draw(node: SceneNode, parentToPixels: Affine, parentOpacity: number): void {
    this.drawPlaced(node, multiply(parentToPixels, node.transform), parentOpacity, node.clip);
  }

  /** The children of a group. */
  drawAll(nodes: readonly SceneNode[], parentToPixels: Affine, parentOpacity: number): void {
    for (let at = 0; at < nodes.length;) {
      const { clip } = nodes[at];
      const run = clip && clip === nodes.at(at + 1)?.clip ? ClipRun.from(nodes, at, clip, parentToPixels) : undefined;
      this.draw(run ?? nodes[at], parentToPixels, parentOpacity);
      at += run?.nodes.length ?? 1;
    }
  }

  /** `toPixels` includes the node's transform, and `clip` stands for its clip. */
  drawPlaced(node: SceneNode, toPixels: Affine, parentOpacity: number, clip: SceneNode | undefined): void {
    const opacity = this.silhouettes ? 1 : parentOpacity * node.opacity;
    const bounds = node.visible && opacity > 0 ? node.bounds : undefined;
    if (bounds === undefined) return;
    const area = transformRect(bounds, toPixels);
    if (!nears(area, this.target.view)) return;
    if (clip !== undefined || hasEffects(node, opacity)) drawWithEffects(this, node, clip, toPixels, opacity, area);
    else node.paint(this, toPixels, opacity);
  }

  drawShape(shape: Shape, pen: StrokeStyle | undefined, toPixels: Affine, opacity: number): void {
    const fill = this.silhouettes ? SILHOUETTE : shape.fill;
    const stroke = this.silhouettes ? undefined : shape.stroke;
    if (fill) this.drawPath(shape, fill, undefined, toPixels, opacity);
    if (stroke) this.drawPath(shape, stroke, pen, toPixels, opacity);
  }

  drawBitmap({ pixels, smooth }: Bitmap, toPixels: Affine, opacity: number): void {
    if (this.silhouettes) return;
    this.drawImage(this.bitmaps.get(pixels), multiply(toPixels, [1, 0, 0, -1, 0, pixels.height]), opacity, smooth);
  }

  drawImage(
    image: VGImage,
    toPixels: Affine,
    opacity: number,
    smooth: boolean,
    blendMode: Enum<'VGBlendMode'> = VG.BLEND_SRC_OVER,
  ): void {
    const { vg, state } = this;
    state.loadMatrix(VG.MATRIX_IMAGE_USER_TO_SURFACE, toPixels);
    state.setAntialiased(true);
    vg.seti(VG.IMAGE_QUALITY, smooth ? VG.IMAGE_QUALITY_BETTER : VG.IMAGE_QUALITY_NONANTIALIASED);
    vg.seti(VG.BLEND_MODE, blendMode);
    if (opacity < 1) {
      vg.setfv(VG.COLOR_TRANSFORM_VALUES, [1, 1, 1, opacity, 0, 0, 0, 0]);
      vg.seti(VG.COLOR_TRANSFORM, VG.TRUE);
    }
    vg.drawImage(image);
    vg.seti(VG.COLOR_TRANSFORM, VG.FALSE);
    vg.seti(VG.BLEND_MODE, VG.BLEND_SRC_OVER);
  }

  private dropPassingPath(): void {
    this.passingPath?.release();
    this.passingPath = undefined;
  }

  private get allBindings(): Pick<Bindings<unknown, unknown>, 'nextFrame' | 'clear'>[] {
    return [this.paths, this.ramps, this.patterns, this.bitmaps];
  }

  /** Strokes if there is a pen, and otherwise fills. */
  private drawPath(
    shape: Shape,
    ink: Fill | Stroke,
    pen: StrokeStyle | undefined,
    toPixels: Affine,
    fade: number,
  ): void {
    const { vg, state } = this;
    const { paint } = ink;
    requirePaint(paint);
    const opacity = fade * (ink.opacity ?? 1);
    const mode = pen ? VG.STROKE_PATH : VG.FILL_PATH;
    // The paint comes first, because a pattern draws its tile.
    let paintToShape: Affine | undefined;
    if (isColour(paint)) {
      vg.setPaint(this.flatPaintOf(paint, opacity), mode);
    } else if (paint.kind === 'pattern') {
      const pattern = this.patterns.get(paint);
      paintToShape = shape.contentBounds && pattern.prepare(shape.contentBounds, toPixels, opacity);
      if (paintToShape === undefined) return;
      vg.setPaint(pattern.handle, mode);
      vg.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_FASTER);
    } else {
      const ramp = this.ramps.get(paint.stops);
      paintToShape = ramp.become(paint, opacity);
      vg.setPaint(ramp.handle, mode);
    }

    const path = this.passingPath?.lendTo(shape.geometry) ?? this.paths.get(shape.geometry);
    const antialiased = shape.antialiased || (pen !== undefined && fallsBetweenPixels(pen, toPixels));
    const placed = antialiased ? toPixels : multiply(PAST_CENTRES, toPixels);
    state.setPathTransform(path.place(placed, this.target.wholeView));
    if (paintToShape) {
      // Only the outline is nudged. The paint stays where it was.
      if (!antialiased) paintToShape = compose(invert(placed) ?? IDENTITY, toPixels, paintToShape);
      const toPath = path.toGeometry === IDENTITY ? IDENTITY : translation(-path.toGeometry[4], -path.toGeometry[5]);
      state.loadMatrix(
        pen ? VG.MATRIX_STROKE_PAINT_TO_USER : VG.MATRIX_FILL_PAINT_TO_USER,
        multiply(toPath, paintToShape),
      );
    }
    state.setAntialiased(antialiased);
    if (pen) state.setPen(pen);
    else state.setEvenOdd(shape.fill?.rule === 'evenodd');
    vg.drawPath(path.handle, mode);
  }

  private flatPaintOf(colour: Colour, opacity: number): VGPaint {
    const { flatColour } = this;
    flatColour[0] = colour[0];
    flatColour[1] = colour[1];
    flatColour[2] = colour[2];
    flatColour[3] = colour[3] * opacity;
    this.vg.setParameterfv(this.flatPaint, VG.PAINT_COLOR, flatColour);
    return this.flatPaint;
  }
}

/** Whether a line could miss the centre of every pixel, and so vanish without anti-aliasing. */
function fallsBetweenPixels({ width }: StrokeStyle, toPixels: Affine): boolean {
  const { x, y } = scalesOf(toPixels);
  return width * Math.min(x, y) < 0.999;
}
