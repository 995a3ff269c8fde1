// What the host calls, and the addresses of the records that it writes and reads.
import { MAX_POINTS } from '../shared/segments';
import { matrix } from './affine';
import { arc, arcPoints } from './arc';
import { view } from './box';
import { addressOf, Buffer } from './buffer';
import { chords } from './chords';
import { unclipped } from './clip';
import { piece } from './cubic';
import { opening } from './dasher';
import { normalSegments } from './interpolate';
import { hull, outline } from './outline';
import { pieces } from './pieces';
import { point, POINT_BYTES } from './points';
import { polygons, travel } from './polygons';
import { spine } from './spine';
import { source, target } from './stored-path';
import { style } from './style';

export { findBounds } from './bounds';
export { clipPolygons, transformPolygons } from './clip';
export { interpolate, normaliseOutline } from './interpolate';
export { readOutline } from './outline';
export { cutIntoPieces, placeAlongPiece } from './pieces';
export { appendSource, saturateFloats, toCoord } from './stored-path';
export { fill, stroke } from './tessellate';
export { transformSource } from './transform';

/** Holds what the host keeps in arrays of its own: a path until it is read, or a dash pattern. */
const staging = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

export const SOURCE = changetype<usize>(source);
export const TARGET = changetype<usize>(target);
export const STYLE = changetype<usize>(style);
export const MATRIX = changetype<usize>(matrix);
export const VIEW = changetype<usize>(view);
export const HULL = changetype<usize>(hull);
export const PIECE = changetype<usize>(piece);
export const POLYGONS = changetype<usize>(polygons);
export const TRAVEL = changetype<usize>(travel);

/** Empties every buffer, and gives each a sixteenth or two of the range at `home`, so that none needs `allocate`d memory. */
export function resetScratch(home: usize, bytes: usize): void {
  const share = (bytes / 16) & ~63;
  const mostPoints = MAX_POINTS * POINT_BYTES,
    most: usize = 1 << 30;
  home = polygons.settle(home, 2 * share, mostPoints);
  home = unclipped.settle(home, 2 * share, mostPoints);
  home = spine.settle(home, 2 * share, most);
  home = opening.settle(home, 2 * share, most);
  home = outline.settle(home, 2 * share, most);
  home = chords.settle(home, share, most);
  home = pieces.settle(home, share, most);
  home = normalSegments.settle(home, share, most);
  home = arcPoints.settle(home, share, most);
  staging.settle(home, share, most);
  polygons.empty();
}

/** Room for the host to fill, until the next call. */
export function stage(bytes: usize): usize {
  staging.clear();
  return staging.take(bytes);
}

export function emptyPolygons(): void {
  polygons.empty();
}

export function addPoint(x: f64, y: f64): void {
  polygons.add(point(x, y));
}

export function closeContour(): void {
  polygons.closeContour();
}

export function countEdges(): u32 {
  return polygons.edgeCount;
}

export function packPolygons(address: usize): void {
  polygons.pack(address);
}

/** The points of cubics for the arc whose own four are in `piece`. An arc that is drawn as a line has none. */
export function approximateArc(tolerance: f64): Buffer {
  if (arc.solve(addressOf(piece))) arc.approximate(tolerance);
  else arcPoints.clear();
  return arcPoints;
}
