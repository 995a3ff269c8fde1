// Transformation of a path, segment for segment, so that its coordinates can still be edited (specification 8.6.8).
import { Segment } from '../../shared/segments';
import { mapped, matrix } from '../affine';
import { arcSegment, directionOf, isAnticlockwiseArc, isLargeArc } from '../curves/arc';
import { both, negated, plus, point, Point, rightOf, same, times, xOf, yOf } from '../points';
import { saturateFloats, source, target } from './stored-path';

/**
 * Adds the source, put through `matrix`, to the target, which may be the same path. Horizontal and vertical lines become
 * general ones. A relative move at the start becomes absolute, since it would otherwise lose the translation.
 */
export function transformSource(): void {
  if (source.segmentCount == 0) return;
  // A path that opens without a move starts at the origin, and the origin moves too.
  if (load<u8>(source.segments) >> 1 != Segment.Move && target.segmentCount == 0 && !same(matrix.origin, both(0))) {
    target.addCommand(Segment.Move << 1);
    target.coordsEnd = target.writePair(target.coordsEnd, matrix.origin, false);
  }
  if (source.isPlain && target.isPlain) transformSegments(true);
  else transformSegments(false);
}

function transformSegments(plain: bool): void {
  const coordBytes = source.coordBytes(plain);
  const scales = matrix.scales,
    shears = matrix.shears,
    origin = matrix.origin;
  const mirrors = matrix.determinant < 0;
  const segments = source.segments,
    count = source.segmentCount;
  const commands = target.segments + target.segmentCount;
  // The subpath's start and the last point, which an absolute horizontal or vertical line leaves out.
  let first = both(0),
    last = both(0);
  let at = source.coords;
  const firstOut = target.coordsEnd;
  let out = firstOut;

  for (let i: u32 = 0; i < count; i++) {
    const command = load<u8>(segments + i);
    let segment = <Segment>(command >> 1);
    const relative = (command & 1) != 0 && !(i == 0 && segment == Segment.Move);
    const shift = relative ? both(0) : origin;
    let end = first;
    if (segment == Segment.HorizontalLine || segment == Segment.VerticalLine) {
      const given = source.read(at, plain),
        kept = relative ? both(0) : last;
      end = segment == Segment.HorizontalLine ? point(given, yOf(kept)) : point(xOf(kept), given);
      out = target.writePair(out, plus(matrix.ofStep(end), shift), plain);
      at += coordBytes;
      segment = Segment.Line;
    } else if (segment != Segment.Close) {
      if (segment >= Segment.SmallAnticlockwiseArc) {
        out = addEllipse(out, f64x2.abs(source.readPair(at, plain)), source.read(at + 2 * coordBytes, plain));
        at += 3 * coordBytes;
        segment = arcSegment(isLargeArc(segment), isAnticlockwiseArc(segment) != mirrors);
      }
      let pairs = segment == Segment.Cubic ? 3 : segment == Segment.Quad || segment == Segment.SmoothCubic ? 2 : 1;
      do {
        end = source.readPair(at, plain);
        out = target.writePair(out, plus(mapped(end, scales, shears), shift), plain);
        at += 2 * coordBytes;
      } while (--pairs > 0);
    }
    store<u8>(commands + i, (segment << 1) | i32(relative));
    last = relative && segment != Segment.Close ? plus(last, end) : end;
    if (segment == Segment.Move) first = last;
  }
  target.segmentCount += count;
  target.coordsEnd = out;
  if (plain) saturateFloats(firstOut, (out - firstOut) / coordBytes);
}

/**
 * Writes the radii and rotation of a transformed ellipse: the singular values and left rotation of its two axes.
 * @outOfLine
 */
function addEllipse(out: usize, radii: Point, degrees: f64): usize {
  const direction = directionOf(degrees);
  const h = times(matrix.ofStep(direction), xOf(radii));
  const v = times(matrix.ofStep(negated(rightOf(direction))), yOf(radii));
  const squares = plus(f64x2.mul(h, h), f64x2.mul(v, v));
  const xx = xOf(squares),
    yy = yOf(squares),
    xy = xOf(h) * yOf(h) + xOf(v) * yOf(v);
  const major = sqrt((xx + yy + Math.hypot(xx - yy, 2 * xy)) / 2);
  // From the area, so that a thin ellipse stays precise and a flat one stays flat.
  const minor = major == 0 ? 0 : (xOf(radii) * yOf(radii) * abs(matrix.determinant)) / major;
  return target.write(target.writePair(out, point(major, minor), false), Math.atan2(2 * xy, xx - yy) * (90 / Math.PI));
}
