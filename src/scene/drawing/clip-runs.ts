// Editors and plotting programs give one clip to hundreds of shapes in a row. Such a run takes one layer, not one each.
import { type Affine, multiply, scalesOf } from '../affine.js';
import { type Rect, union } from '../bounds.js';
import { SceneNode } from '../nodes/node.js';
import type { Painter } from './painter.js';

/** A layer costs as much to start as this many of its pixels do to clip and blend. */
const LAYER_COST_PX = 10_000;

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

  /** The run that starts with a clipped node, if any others join it. It ends where its layer would be mostly empty. */
  static from(siblings: readonly SceneNode[], start: number, parentToPixels: Affine): ClipRun | undefined {
    const first = siblings[start];
    const scales = scalesOf(multiply(parentToPixels, first.transform));
    const pixelsIn = (rect?: Rect): number => (rect ? rect.width * scales.x * rect.height * scales.y : 0);
    let extent: Rect | undefined;
    let costApart = 0;
    let end = start;
    for (; end < siblings.length && sharesLayer(siblings[end], first); end++) {
      const { bounds } = siblings[end];
      costApart += LAYER_COST_PX + pixelsIn(bounds);
      if (pixelsIn(union(extent, bounds)) > costApart) break;
      extent = union(extent, bounds);
    }
    return end - start > 1 ? new ClipRun(siblings.slice(start, end), extent) : undefined;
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
