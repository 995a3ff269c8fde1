// A wall's layout: the JSON that a user writes in, each server's share of the surface out.

import { covers, enclosing } from '../../driver/rects.js';
import { MAX_REGION_SIDE, type Rect } from '../../driver/renderer.js';
import { requireWholeNumber } from '../../gpgpu-sim/machine.js';
import { type Address, addressOf } from '../client/address.js';

/** In pixels, from the wall's top left corner, as someone who faces it would measure. Bezels are the gaps. */
export interface WallLayout {
  /** The default is just enough for the tiles. */
  readonly width?: number;
  readonly height?: number;
  readonly tiles: readonly (Rect & { readonly url: string })[];
}

/** With y up. */
export interface Share {
  readonly address: Address;
  readonly shown: Rect;
  /** What it draws: its screen, and the gaps beside it, since a copy can bring their pixels into view. */
  readonly held: Rect;
}

export interface Plan {
  readonly width: number;
  readonly height: number;
  readonly shares: readonly Share[];
}

const MOST_TILES = 256;

/** Reads and checks a layout file. A field that means nothing is refused, since it was meant to mean something. */
export function layoutOf(bytes: Uint8Array): WallLayout {
  const layout = parseJson(new TextDecoder().decode(bytes)) as WallLayout;
  planWall(layout);
  requireOnly(['tiles', 'width', 'height'], layout, 'a layout');
  layout.tiles.forEach((tile, i) => requireOnly(['url', 'x', 'y', 'width', 'height'], tile, `tiles[${i}]`));
  return layout;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine goes on to quote the text, which holds tokens.
    const fault = (error as Error).message.replace(/, (\.\.\.)?".*/s, '');
    throw new RangeError(`a layout must be JSON in UTF-8, without comments or trailing commas: ${fault}`);
  }
}

function requireOnly(fields: readonly string[], value: object, owner: string): void {
  const stranger = Object.keys(value).find((field) => !fields.includes(field));
  if (stranger === undefined) return;
  throw new RangeError(`${owner} has ${JSON.stringify(stranger)}, but its fields are ${fields.join(', ')}`);
}

function requirePixels(name: string, value: unknown, least: number, most: number): void {
  if (typeof value !== 'number') {
    throw new RangeError(`${name} ${value === undefined ? 'is missing' : 'must be a number, without quotes'}`);
  }
  requireWholeNumber(name, value, least, most);
}

/** Throws a RangeError that names the first thing that is wrong. */
export function planWall(layout: WallLayout): Plan {
  const tiles = (layout as Partial<WallLayout> | null)?.tiles;
  if (!(tiles instanceof Array) || tiles.length === 0 || tiles.length > MOST_TILES) {
    throw new RangeError(`a layout must have a list of 1 to ${MOST_TILES} tiles`);
  }
  tiles.forEach((tile, i) => checkTile(tile, `tiles[${i}]`));
  const right = Math.max(...tiles.map(({ x, width }) => x + width));
  const bottom = Math.max(...tiles.map(({ y, height }) => y + height));
  const { width = right, height = bottom } = layout;
  requirePixels('width', width, right, MAX_REGION_SIDE);
  requirePixels('height', height, bottom, MAX_REGION_SIDE);

  const screens = tiles.map((tile): Rect => ({
    x: tile.x,
    y: height - tile.y - tile.height,
    width: tile.width,
    height: tile.height,
  }));
  const held = coverGaps(screens, width, height);
  return {
    width,
    height,
    shares: tiles.map(({ url }, i) => ({
      address: addressOf(url, `tiles[${i}].url`),
      shown: screens[i],
      held: held[i],
    })),
  };
}

function checkTile(tile: WallLayout['tiles'][number] | null, name: string): void {
  if (typeof tile?.url !== 'string') throw new RangeError(`${name} must have a url`);
  requirePixels(`${name}.x`, tile.x, 0, MAX_REGION_SIDE - 1);
  requirePixels(`${name}.y`, tile.y, 0, MAX_REGION_SIDE - 1);
  requirePixels(`${name}.width`, tile.width, 1, MAX_REGION_SIDE - tile.x);
  requirePixels(`${name}.height`, tile.height, 1, MAX_REGION_SIDE - tile.y);
}

/** The screens' edges cut the wall into cells. One that nobody holds goes to whoever grows least by taking it. */
function coverGaps(screens: readonly Rect[], width: number, height: number): Rect[] {
  const held = [...screens];
  for (const [y, cellHeight] of spansBetween([0, height, ...screens.flatMap(({ y, height }) => [y, y + height])])) {
    for (const [x, cellWidth] of spansBetween([0, width, ...screens.flatMap(({ x, width }) => [x, x + width])])) {
      const cell = { x, y, width: cellWidth, height: cellHeight };
      if (held.some((rect) => covers(rect, cell))) continue;
      const growths = held.map((rect) => areaOf(enclosing(rect, cell)) - areaOf(rect));
      const taker = growths.indexOf(Math.min(...growths));
      held[taker] = enclosing(held[taker], cell);
    }
  }
  return held;
}

function spansBetween(cuts: readonly number[]): [start: number, length: number][] {
  const sorted = [...new Set(cuts)].sort((a, b) => a - b);
  return sorted.slice(1).map((end, i) => [sorted[i], end - sorted[i]]);
}

function areaOf({ width, height }: Rect): number {
  return width * height;
}
