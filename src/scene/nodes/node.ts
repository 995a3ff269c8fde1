// What every node of a scene has: a place in the tree, a transform, and the effects that apply to it as a whole.
import { type Affine, IDENTITY, invert, transformPoint } from '../affine.js';
import { holds, type Rect, transformRect } from '../bounds.js';
import type { BlendMode } from '../drawing/blend-modes.js';
import type { Painter } from '../drawing/painter.js';
import type { Filter } from '../filter.js';
import type { Group } from './group.js';

export interface Mask {
  /** In the coordinates of the masked node. */
  readonly content: SceneNode;
  /** Luminance is that of the sRGB values, or with `linear-luminance` that of the light. */
  readonly mode: 'luminance' | 'linear-luminance' | 'alpha';
}

/** The properties that any node can be made with. */
export type NodeOptions = Partial<
  Pick<SceneNode, 'name' | 'transform' | 'visible' | 'opacity' | 'blendMode' | 'clip' | 'mask' | 'filter'>
>;

/** A node's effects apply in this order: filter, clip, mask, opacity, blend mode. */
export abstract class SceneNode {
  /** For `Group.find`. */
  name: string | undefined = undefined;
  /** Set by the group that takes the node. */
  parent: Group | undefined = undefined;
  opacity = 1;
  /** Only what the fills of this node's shapes cover is drawn. It is in the coordinates of the clipped node. */
  clip: SceneNode | undefined = undefined;
  mask: Mask | undefined = undefined;

  private ownTransform = IDENTITY;
  private shown = true;
  private ownBlendMode: BlendMode = 'normal';
  private ownFilter: Filter | undefined = undefined;
  private measured = false;
  private knownContentBounds: Rect | undefined = undefined;

  /** From the node's coordinates to its parent's. */
  get transform(): Affine {
    return this.ownTransform;
  }

  set transform(transform: Affine) {
    this.ownTransform = transform;
    this.parent?.changed();
  }

  get visible(): boolean {
    return this.shown;
  }

  set visible(visible: boolean) {
    this.shown = visible;
    this.parent?.changed();
  }

  get blendMode(): BlendMode {
    return this.ownBlendMode;
  }

  set blendMode(mode: BlendMode) {
    this.ownBlendMode = mode;
    this.parent?.changed();
  }

  get filter(): Filter | undefined {
    return this.ownFilter;
  }

  set filter(filter: Filter | undefined) {
    this.ownFilter = filter;
    this.parent?.changed();
  }

  /** Holds all that the node paints before its filter, in its own coordinates. It need not be tight. */
  get contentBounds(): Rect | undefined {
    if (!this.measured) {
      this.knownContentBounds = this.measure();
      this.measured = true;
    }
    return this.knownContentBounds;
  }

  /** Holds all that the node paints, in its own coordinates. */
  get bounds(): Rect | undefined {
    return this.ownFilter ? this.ownFilter.region(this.contentBounds) : this.contentBounds;
  }

  /** `bounds` in the parent's coordinates, or undefined if the node is hidden. */
  get boundsInParent(): Rect | undefined {
    const bounds = this.shown ? this.bounds : undefined;
    return bounds && transformRect(bounds, this.ownTransform);
  }

  /** Whether fading each thing that the node draws gives the same picture as fading the whole. */
  abstract get fadesByParts(): boolean;

  /** Whether something inside the node blends with what lies behind the node, unless a layer isolates it. */
  get blendsInside(): boolean {
    return false;
  }

  /** Whether the node, or one inside it, has a filter. */
  get hasFilters(): boolean {
    return this.ownFilter !== undefined;
  }

  /** Whether what the node paints depends on what lies behind it. */
  get seesBehind(): boolean {
    return this.ownBlendMode !== 'normal' || this.blendsInside || this.ownFilter?.readsBackdrop === true;
  }

  /** The tight bounds of the node's outlines without their strokes, painted or not: SVG's object bounding box. */
  abstract outlineBounds(transform?: Affine): Rect | undefined;

  /** Draws the node without its transform and effects. `toPixels` takes its coordinates to the painter's target. */
  abstract paint(painter: Painter, toPixels: Affine, opacity: number): void;

  /** The topmost leaf that paints a point of the parent's coordinates. Curves are followed to within `tolerance`. */
  pick(x: number, y: number, tolerance: number, asClip = false): SceneNode | undefined {
    const inverse = this.shown && invert(this.ownTransform);
    if (!inverse) return undefined;
    const point = transformPoint(inverse, x, y);
    if (!asClip && !(this.contentBounds && holds(this.contentBounds, point.x, point.y))) return undefined;
    const ownTolerance = tolerance * Math.sqrt(Math.abs(inverse[0] * inverse[3] - inverse[1] * inverse[2]));
    if (this.clip && !this.clip.pick(point.x, point.y, ownTolerance, true)) return undefined;
    return this.pickContent(point.x, point.y, ownTolerance, asClip);
  }

  /** Forgets the bounds of this node and of those above it. */
  changed(): void {
    if (!this.measured) return;
    this.measured = false;
    this.parent?.changed();
  }

  protected abstract measure(): Rect | undefined;

  protected abstract pickContent(x: number, y: number, tolerance: number, asClip: boolean): SceneNode | undefined;
}

/** An option that is undefined leaves the default. */
export function applyOptions(node: SceneNode, options: NodeOptions): void {
  for (const name of Object.keys(options) as (keyof NodeOptions)[]) {
    if (options[name] !== undefined) (node[name] as unknown) = options[name];
  }
}
