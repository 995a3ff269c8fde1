// The hook through which a filter turns a node's layer into another picture.
import type { Context } from '../vg-api/context.js';
import type { VGImage } from '../vg-api/handles.js';
import type { Affine, Point } from './affine.js';
import type { Rect } from './bounds.js';
import type { SceneNode } from './nodes/node.js';

export interface Filter {
  /**
   * The rectangle in which the filter works, and outside which its result is transparent. `content` bounds what the
   * node paints, if it paints anything. Both are in the node's coordinates.
   */
  region(content: Rect | undefined): Rect | undefined;
  /**
   * How far from a pixel of the result its sources can lie, in the node's units along each axis. The layer leaves out
   * what is farther than this from the view. It may be infinite.
   */
  readonly reach: Point;
  /** Set if it calls the layer's `backdrop`. */
  readonly readsBackdrop?: boolean;
  /** Whether a pixel of the result takes others of the backdrop. The default is that it does if `reach` is not zero. */
  readonly spreadsBackdrop?: boolean;
  /** Returns the filtered image: the layer's `source` or one of its other images. It may change any context state. */
  apply(layer: FilterLayer): VGImage;
}

/** Where a filter works. Every image that it gives has its size, and is destroyed for the filter afterwards. */
export interface FilterLayer {
  readonly vg: Context;
  readonly width: number;
  readonly height: number;
  /**
   * From the node's coordinates to the layer's pixels. It only scales and moves: x runs right, and y is flipped, as
   * row 0 of an image is its lowest. A turned or skewed node is filtered upright, and the result is resampled.
   */
  readonly transform: Affine;
  /** The node as it is drawn without the filter, in `VG.sRGBA_8888_PRE`. The filter may overwrite it. */
  readonly source: VGImage;
  /** A transparent image, in `VG.sRGBA_8888_PRE` unless another format is given. */
  createImage(format?: Parameters<Context['createImage']>[0]): VGImage;
  /** A new image of another node, whose parent's coordinates are taken to be those of the filtered node. */
  render(node: SceneNode): VGImage;
  /** A new image of what has been drawn behind the node, within the nearest isolated group. */
  backdrop(): VGImage;
}
