// The object behind a VGImage.

import type { Image, ImageRenderer } from '../../driver/images/image.js';
import { intersect, moved } from '../../driver/rects.js';
import type { Rect, Surface } from '../../driver/renderer.js';
import { VG } from '../constants.js';
import { Refusal } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { Parameters } from '../parameters/parameters.js';
import { type ParameterSpecs, ParameterTable, readOnly } from '../parameters/table.js';
import { SharedObject } from './shared-object.js';
import type { Target } from './surface.js';

const SPECS: ParameterSpecs<ImageObject, 'VGImageParamType'> = {
  IMAGE_FORMAT: readOnly('int', ({ pixels }) => pixels.format.code),
  IMAGE_WIDTH: readOnly('int', ({ pixels }) => pixels.width),
  IMAGE_HEIGHT: readOnly('int', ({ pixels }) => pixels.height),
};
const IMAGE_PARAMETERS = new ParameterTable('VGImageParamType', SPECS);

export class ImageObject extends SharedObject implements Target {
  static readonly kind = 'image';

  readonly parameters: Parameters<ImageObject> = new Parameters<ImageObject>(IMAGE_PARAMETERS, this);
  /** The ancestor that owns the pixels, which every descendant holds. */
  readonly root: ImageObject;
  /** For a moment it is two, as a context goes from one way of drawing into it to another. */
  private attachments = 0;

  constructor(
    private readonly images: ImageRenderer,
    readonly pixels: Image,
    readonly parent?: ImageObject,
    /** Where it lies in its root. */
    private readonly place: Rect = pixels.region,
  ) {
    super();
    this.root = parent?.root ?? this;
    if (parent) this.root.retain();
  }

  child(area: Rect): ImageObject {
    const { images, pixels, place } = this;
    return new ImageObject(images, images.child(pixels, area), this, moved(area, place.x, place.y));
  }

  overlaps(other: ImageObject): boolean {
    return this.root === other.root && intersect(this.place, other.place) !== undefined;
  }

  /** Whether it has relatives, or is a pattern or a glyph. Such an image cannot be drawn into. */
  get isEntangled(): boolean {
    return this.parent !== undefined || this.holders > 1;
  }

  /** Whether a context draws into it. */
  get isTarget(): boolean {
    return this.attachments > 0;
  }

  attach(): void {
    this.retain();
    this.attachments++;
  }

  detach(): void {
    this.attachments--;
    this.release();
  }

  protected dispose(): void {
    if (this.parent) this.root.release();
    else this.images.destroy(this.pixels);
  }
}

/** An image, while it is drawn into as the region of a larger surface. */
export class ImageAsRegion implements Target {
  readonly hasMask = false;

  constructor(
    readonly image: ImageObject,
    readonly pixels: Surface,
  ) {}

  attach(): void {
    this.image.attach();
  }

  detach(): void {
    this.image.detach();
  }
}

/** The image that `handle` names, unless it is being drawn into. */
export function usableImage(objects: HandleTable, handle: number, argument: string): ImageObject {
  const image = objects.get(ImageObject, handle, argument);
  if (image.isTarget) throw new Refusal(VG.IMAGE_IN_USE_ERROR, argument, 'is being drawn into, and cannot be used');
  return image;
}
