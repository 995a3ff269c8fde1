// The renderer under a remote client. It knows the shapes of surfaces and images, and leaves their pixels to servers.

import type { Image } from '../../driver/images/image.js';
import type { PixelFormat } from '../../driver/pixel-format.js';
import type { Renderer } from '../../driver/renderer.js';

/** What only the servers can do. */
export type Servers = Pick<Renderer, 'readPixels' | 'statistics' | 'close'>;

const nothing = (): void => undefined;

function imageOf(format: PixelFormat, width: number, height: number, allowedQualities: number): Image {
  return { format, width, height, region: { x: 0, y: 0, width, height }, allowedQualities };
}

export function shadowRenderer(servers: Servers): Renderer {
  return {
    images: {
      create: imageOf,
      child: (parent, { width, height }) => imageOf(parent.format, width, height, parent.allowedQualities),
      asRegion: (_, shape) => shape,
      destroy: nothing,
      clear: nothing,
      read: nothing,
      write: nothing,
      copy: nothing,
      writeToSurface: nothing,
      copyToSurface: nothing,
      draw: nothing,
    },
    filters: {
      colourMatrix: nothing,
      convolve: nothing,
      blur: nothing,
      lookUp: nothing,
      lookUpSingle: nothing,
      morph: nothing,
      arithmetic: nothing,
      displace: nothing,
      light: nothing,
      turbulence: nothing,
    },
    masks: {
      createLayer: (width, height) => ({ region: { x: 0, y: 0, width, height } }),
      of: (surface) => surface,
      destroyLayer: nothing,
      fill: nothing,
      fillLayer: nothing,
      combine: nothing,
      combineImage: nothing,
      combinePath: nothing,
    },
    createSurface: (shape) => ({ ...shape }),
    destroySurface: nothing,
    clear: nothing,
    fillPath: nothing,
    strokePath: nothing,
    forgetPath: nothing,
    forgetPaint: nothing,
    flush: nothing,
    finish: nothing,
    readPixels: (surface, area, to) => servers.readPixels(surface, area, to),
    statistics: () => servers.statistics(),
    close: () => servers.close(),
  };
}
