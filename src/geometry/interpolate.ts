/** Interpolation between two paths (specification 8.6.9). */
import { Cubic } from './cubic.js';
import { arcSegment, IMPLIED, type Outline, Segment, Verb, VERB_COORDS } from './outline.js';
import type { PathSink, Segments } from './path-data.js';

const cubic = new Cubic();

/** The same path as absolute moves, lines, cubics, arcs and closes. */
export function normalSegments({ verbs, sources, verbCount, coords }: Outline): Segments {
  const commands: number[] = [];
  const values: number[] = [];
  for (let i = 0, at = -2; i < verbCount; at += VERB_COORDS[verbs[i++]]) {
    if (sources[i] === IMPLIED) continue;
    const verb = verbs[i];
    if (verb === Verb.Close) {
      commands.push(Segment.Close << 1);
      continue;
    }
    if (verb === Verb.Arc) {
      commands.push(arcSegment(coords[at + 5] === 1, coords[at + 6] === 1) << 1);
      values.push(coords[at + 2], coords[at + 3], coords[at + 4]);
    } else if (verb === Verb.Quad || verb === Verb.Cubic) {
      if (verb === Verb.Quad) cubic.setQuad(coords, at);
      else cubic.setCubic(coords, at);
      commands.push(Segment.Cubic << 1);
      values.push(cubic.x1, cubic.y1, cubic.x2, cubic.y2);
    } else {
      commands.push((verb === Verb.Move ? Segment.Move : Segment.Line) << 1);
    }
    const end = at + VERB_COORDS[verb];
    values.push(coords[end], coords[end + 1]);
  }
  return { commands, values };
}

/** Adds nothing, and gives false, unless the two normal paths have the same types. All four arcs count as one. */
export function interpolateSegments(start: Segments, end: Segments, amount: number, out: PathSink): boolean {
  const typeOf = (command: number): number => Math.min(command >> 1, Segment.SmallAnticlockwiseArc);
  if (start.commands.length !== end.commands.length) return false;
  if (start.commands.some((command, i) => typeOf(command) !== typeOf(end.commands[i]))) return false;
  for (const command of (amount < 0.5 ? start : end).commands) out.addCommand(command);
  for (let i = 0; i < start.values.length; i++) out.addValue(start.values[i] * (1 - amount) + end.values[i] * amount);
  return true;
}
