// What the host calls, and the addresses of the records that it writes and reads.
import { MAX_POINTS } from '../shared/segments';
import { matrix } from './affine';
import { view } from './box';
import { addressOf, Buffer } from './buffer';
import { unclipped } from './clip';
import { arc, arcPoints } from './curves/arc';
import { piece } from './curves/cubic';
import { chords } from './flatten/chords';
import { normalSegments } from './paths/interpolate';
import { hull, outline } from './paths/outline';
import { pieces } from './paths/pieces';
import { source, target } from './paths/stored-path';
import { point, POINT_BYTES } from './points';
import { polygons, size } from './polygons';
import { opening } from './stroke/dasher';
import { spine } from './stroke/spine';
import { style } from './stroke/style';

export { clipPolygons, transformPolygons } from './clip';
export { findBounds } from './paths/bounds';
export { interpolate, normaliseOutline } from './paths/interpolate';
export { readOutline } from './paths/outline';
export { cutIntoPieces, placeAlongPiece } from './paths/pieces';
export { appendSource, saturateFloats, toCoord } from './paths/stored-path';
export { transformSource } from './paths/transform';
export { fill, stroke } from './tessellate';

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
export const SIZE = changetype<usize>(size);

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

export function packPolygons(address: usize): void {
  polygons.pack(address);
}

/** The points of cubics for the arc whose own four are in `piece`. An arc that is drawn as a line has none. */
export function approximateArc(tolerance: f64): Buffer {
  if (arc.solve(addressOf(piece))) arc.approximate(tolerance);
  else arcPoints.clear();
  return arcPoints;
}
