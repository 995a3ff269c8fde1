// `connectWall`: one context, drawn by all the servers of a display wall.

import { Context } from '../../vg-api/context.js';
import { openContext } from '../../vg-api/open-context.js';
import { Channel } from '../client/channel.js';
import { type ConnectOptions, contextOptionsOf } from '../client/connect.js';
import { shadowRenderer } from '../client/shadow-renderer.js';
import { portableOptions } from '../wire/hello.js';
import { planWall, type WallLayout } from './layout.js';
import { Tile } from './tile.js';
import { WallStream } from './wall-stream.js';

/** The layout gives the size. */
export interface WallOptions extends Omit<ConnectOptions, 'width' | 'height' | 'region'> {
  /** Is told when a server is lost or comes back. The default is a process warning. */
  readonly onNotice?: (notice: string) => void;
}

/**
 * `connect`, to every server in `layout`. Each draws its own part of the surface, and `present` shows them together.
 *
 * @throws ConnectionError here if any server cannot be reached, and later only while none can.
 */
export async function connectWall(layout: WallLayout, wallOptions: WallOptions = {}): Promise<Context> {
  const { width, height, shares } = planWall(layout);
  const { onNotice = (notice: string) => process.emitWarning(notice), ...options } = wallOptions;
  const own = contextOptionsOf({ ...options, width, height, region: undefined });
  const tiles = shares.map((share) => {
    const hello = { options: { ...portableOptions(own), region: share.held }, shown: share.shown, name: options.name };
    return new Tile(share, () => new Channel(share.address, hello, options), onNotice);
  });
  try {
    await Promise.all(tiles.map((tile) => tile.opened()));
  } catch (error) {
    for (const tile of tiles) tile.close();
    throw error;
  }
  const stream = new WallStream(tiles, { x: 0, y: 0, width, height }, onNotice);
  const vg = openContext(own, () => shadowRenderer(stream), stream.makeContext);
  const { ownSurface } = Context.stateOf(vg);
  stream.surface = ownSurface.pixels;
  ownSurface.isDivided = true;
  return vg;
}
