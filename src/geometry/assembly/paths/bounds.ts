// Tight bounds: an outline and a transform in, the smallest box around the transformed outline out.
import { matrix } from '../affine';
import { Box } from '../box';
import { arc } from '../curves/arc';
import { piece } from '../curves/cubic';
import { includeArc, includeCubic } from '../curves/extremes';
import { lower, pointAt, upper } from '../points';
import { bytesOfVerb, outline, Verb } from './outline';

const bounds = changetype<Box>(memory.data(offsetof<Box>(), 16));

/** Points that are only moved to count. The box of an empty outline is empty. */
export function findBounds(): Box {
  bounds.clear();
  for (let next = outline.start, at = outline.points; next < outline.verbsEnd; next++) {
    const verb = <Verb>load<u8>(next);
    const end = at + bytesOfVerb(verb);
    const to = matrix.ofPoint(pointAt(end, 0));
    if (!bounds.holds(to)) bounds.include(to);
    if (verb == Verb.Quad || verb == Verb.Cubic) {
      if (verb == Verb.Quad) piece.readQuad(at);
      else piece.read(at);
      const p1 = matrix.ofPoint(piece.p1),
        p2 = matrix.ofPoint(piece.p2);
      if (!bounds.contains(lower(p1, p2), upper(p1, p2))) includeCubic(bounds, matrix.ofPoint(piece.p0), p1, p2, to);
    } else if (verb == Verb.Arc && arc.solve(at)) {
      includeArc(bounds, matrix.ofPoint(arc.start), matrix.ofStep(arc.u), matrix.ofStep(arc.v));
    }
    at = end;
  }
  return bounds;
}
