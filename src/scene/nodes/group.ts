// A node that holds others, and draws them in order.
import { type Affine, IDENTITY, multiply } from '../affine.js';
import { type Rect, tightUnion, union } from '../bounds.js';
import type { Painter } from '../drawing/painter.js';
import { applyOptions, type NodeOptions, SceneNode } from './node.js';

export interface GroupOptions extends NodeOptions {
  readonly isolated?: boolean;
}

export class Group extends SceneNode {
  /** Whether the blend modes of the nodes inside see only each other, and nothing behind the group. */
  isolated = false;
  private nodes: SceneNode[] = [];
  /** Whether someone may be going through `nodes`, as `new Group(other.children)` does while it empties `other`. */
  private isLent = false;
  private hasBlending = false;
  private holdsFilters = false;

  constructor(children: Iterable<SceneNode> = [], options?: GroupOptions) {
    super();
    for (const child of children) this.add(child);
    if (options) applyOptions(this, options);
  }

  /** From back to front. Removing a child leaves the list whole, so ask again after a change. */
  get children(): readonly SceneNode[] {
    this.isLent = true;
    return this.nodes;
  }

  /** Puts a node in front of the others, taking it from the group that had it. */
  add<Child extends SceneNode>(child: Child): Child {
    if (this.isWithin(child)) throw new RangeError('a group cannot be put inside itself');
    child.parent?.remove(child);
    child.parent = this;
    // Most groups have one child, and a first push would make room for seventeen.
    if (this.nodes.length === 0) this.nodes = [child];
    else this.nodes.push(child);
    this.changed();
    return child;
  }

  remove(child: SceneNode): void {
    if (child.parent !== this) throw new RangeError('the node to remove is not a child of this group');
    if (this.isLent) this.nodes = [...this.nodes];
    this.isLent = false;
    this.nodes.splice(this.nodes.indexOf(child), 1);
    child.parent = undefined;
    this.changed();
  }

  /** Every node below this one, each group before its children. */
  *descendants(): Generator<SceneNode> {
    for (const child of this.children) {
      yield child;
      if (child instanceof Group) yield* child.descendants();
    }
  }

  /** The first node below this one that has the name. */
  find(name: string): SceneNode | undefined {
    for (const node of this.descendants()) if (node.name === name) return node;
    return undefined;
  }

  get fadesByParts(): boolean {
    return this.nodes.length === 1 && !this.blendsInside;
  }

  override get blendsInside(): boolean {
    // Measuring is what finds the blending.
    return this.contentBounds !== undefined && this.hasBlending;
  }

  override get hasFilters(): boolean {
    return super.hasFilters || (this.contentBounds !== undefined && this.holdsFilters);
  }

  outlineBounds(transform = IDENTITY): Rect | undefined {
    let bounds: Rect | undefined;
    for (const child of this.nodes)
      bounds = tightUnion(bounds, child.outlineBounds(multiply(transform, child.transform)));
    return bounds;
  }

  paint(painter: Painter, toPixels: Affine, opacity: number): void {
    painter.drawAll(this.nodes, toPixels, opacity);
  }

  protected measure(): Rect | undefined {
    let bounds: Rect | undefined;
    this.hasBlending = this.holdsFilters = false;
    for (const child of this.nodes) {
      bounds = union(bounds, child.boundsInParent);
      this.hasBlending ||= child.seesBehind;
      this.holdsFilters ||= child.hasFilters;
    }
    return bounds;
  }

  protected pickContent(x: number, y: number, tolerance: number, asClip: boolean): SceneNode | undefined {
    for (let i = this.nodes.length - 1; i >= 0; i--) {
      const found = this.nodes[i].pick(x, y, tolerance, asClip);
      if (found) return found;
    }
    return undefined;
  }

  private isWithin(node: SceneNode): boolean {
    return this === node || (this.parent?.isWithin(node) ?? false);
  }
}
