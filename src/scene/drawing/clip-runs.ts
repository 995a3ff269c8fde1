// Editors and plotting programs give one clip to hundreds of shapes in a row. Such a run takes one layer, not one each.
import { type Affine, multiply } from '../affine.js';
import { covers, type Rect, transformRect, union } from '../bounds.js';
import { SceneNode } from '../nodes/node.js';
import { uncutBy } from './clips.js';
import type { Painter } from './painter.js';

/** A layer costs as much to start as this many of its pixels do to clip and blend. */
const LAYER_COST_PX = 10_000;
/** By how much a run's layer may exceed the largest that its nodes would take. It bounds the extra memory. */
const MOST_EXTRA_PX = 2 ** 22;

/** Neighbours in a group, with the clip and the transform that they all have. */
export class ClipRun extends SceneNode {
  readonly fadesByParts = false;

  private constructor(
    readonly nodes: readonly SceneNode[],
    private readonly extent: Rect | undefined,
  ) {
    super();
    this.clip = nodes[0].clip;
    this.transform = nodes[0].transform;
  }

  /** The run that starts with a clipped node, if any others join it. It ends where it would cost more than it saves. */
  static from(
    siblings: readonly SceneNode[],
    start: number,
    clip: SceneNode,
    parentToPixels: Affine,
  ): ClipRun | undefined {
    const first = siblings[start];
    const toPixels = multiply(parentToPixels, first.transform);
    const uncut = uncutBy(clip, toPixels);
    const layerPixels = (bounds: Rect | undefined): number => {
      if (bounds === undefined || (uncut && covers(uncut, bounds))) return 0;
      const { width, height } = transformRect(bounds, toPixels);
      return width * height;
    };
    let extent: Rect | undefined;
    let costApart = 0;
    let largest = 0;
    let end = start;
    for (; end < siblings.length && sharesLayer(siblings[end], first); end++) {
      const { bounds } = siblings[end];
      const own = layerPixels(bounds);
      const joined = union(extent, bounds);
      if (own > 0) costApart += LAYER_COST_PX + own;
      largest = Math.max(largest, own);
      if (layerPixels(joined) > Math.min(costApart, largest + MOST_EXTRA_PX)) break;
      extent = joined;
    }
    return end - start > 1 ? new ClipRun(siblings.slice(start, end), extent) : undefined;
  }

  override get hasFilters(): boolean {
    return this.nodes.some((node) => node.hasFilters);
  }

  outlineBounds(): undefined {
    return undefined;
  }

  paint(painter: Painter, toPixels: Affine, opacity: number): void {
    for (const node of this.nodes) painter.drawPlaced(node, toPixels, opacity, undefined);
  }

  protected measure(): Rect | undefined {
    return this.extent;
  }

  protected pickContent(): undefined {
    return undefined;
  }
}

/** A node that blends, or that reads what lies behind it, would find only the layer there. */
function sharesLayer(node: SceneNode, { clip, transform }: SceneNode): boolean {
  if (node.clip !== clip || node.seesBehind) return false;
  return node.transform === transform || node.transform.every((value, i) => value === transform[i]);
}
