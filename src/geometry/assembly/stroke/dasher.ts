// Dashed strokes: traced pieces in, a spine for each dash out to the widener. Distances are true arc lengths.
import { lengthBetween, parameterAt } from '../curves/arc-length';
import { piece } from '../curves/cubic';
import { Pen } from '../curves/pen';
import { Sample } from '../flatten/chords';
import { along, lengthOf, minus, Point } from '../points';
import { Link, Spine, spine } from './spine';
import { addAlongChord, addDot, enterCurve, followChords, from, to } from './stroker';
import { style } from './style';
import { widener } from './widener';

/** Stands for the chord where the pen follows a line. */
const LINE = changetype<Sample>(0);

/** A dash at the very start of the subpath waits here, in case the subpath closes and the last dash joins it. */
export const opening = changetype<Spine>(memory.data(offsetof<Spine>(), 16));
/** The part of the line or chord in hand that one entry of the pattern covers. */
const cutFrom = changetype<Pen>(memory.data(offsetof<Pen>(), 16));
const cutTo = changetype<Pen>(memory.data(offsetof<Pen>(), 16));
/** Where the last link ended, with the tangent that arrived there. */
const arrival = changetype<Pen>(memory.data(offsetof<Pen>(), 16));

@unmanaged
class Dasher {
  private period: f64;
  /** How much is left of the entry in force. */
  private left: f64;
  /** A dash if even, and a gap if odd. */
  private entry: u32;
  /** Whether the subpath has had any piece, and whether the pen has been down all along it. */
  private started: bool;
  private unbroken: bool;

  begin(): void {
    this.period = style.period;
    this.seek(style.dashPhase);
    this.beginSubpath();
  }

  /** @outOfLine */
  line(start: Point, end: Point): void {
    from.at = start;
    from.aim(minus(end, start));
    to.set(end, from.tangent);
    this.follow(LINE, lengthOf(minus(end, start)));
  }

  /** @outOfLine */
  curve(continues: bool): void {
    enterCurve(continues);
    followChords(dasher);
  }

  followChord(chord: Sample): void {
    this.follow(chord, lengthBetween(chord.previous.t, chord.t));
  }

  /** The caps that this leaves on a broken dash are out of view too. */
  hidden(): void {
    this.liftPen();
    this.seek(style.lengthBefore(this.entry + 1) - this.left + (lengthBetween(0, 1) % this.period));
    piece.placeAtEnd(arrival);
    this.started = true;
  }

  /** @outOfLine */
  endSubpath(closed: bool, last: Point): void {
    if (!this.started && this.isDown) addDot(last);
    const joinsOpening = closed && !spine.isEmpty && !opening.isEmpty;
    if (joinsOpening) spine.append(opening);
    widener.widen(closed && this.unbroken);
    if (!joinsOpening) {
      spine.swap(opening);
      widener.widen(false);
    }
    this.beginSubpath();
    if (style.dashPhaseReset) this.seek(style.dashPhase);
  }

  private get isDown(): bool {
    return this.entry % 2 == 0;
  }

  /**
   * An entry that ends just where the link does is left for the next link to finish.
   * @outOfLine
   */
  private follow(chord: Sample, length: f64): void {
    cutFrom.copy(from);
    cutTo.copy(from);
    let done: f64 = 0;
    while (done + this.left < length) {
      done += this.left;
      if (chord == LINE) cutTo.at = along(from.at, from.tangent, done);
      else if (this.left > 0) piece.place(parameterAt(done, chord.previous.t, chord.t, length), cutTo);
      if (this.isDown) this.finishDash(chord, done == 0);
      else if (done > 0 || this.started) this.liftPen();
      cutFrom.copy(cutTo);
      this.entry = this.entryAfter(this.entry);
      this.left = style.dashLength(this.entry);
    }
    this.left = max(0, done + this.left - length);
    if (this.isDown) addCut(to, chord);
    else this.unbroken = false;
    arrival.copy(to);
    this.started = true;
  }

  private beginSubpath(): void {
    opening.clear();
    this.started = false;
    this.unbroken = true;
  }

  private finishDash(chord: Sample, atVertex: bool): void {
    if (this.left > 0) {
      addCut(cutTo, chord);
    } else if (style.dashLength(this.entry) == 0 && style.drawsDots) {
      // A dash of no length on a vertex has a cap for each tangent, and the join between them.
      if (atVertex && this.started) spine.addBetween(arrival, arrival, Link.Straight);
      spine.addBetween(cutTo, cutTo, Link.Straight);
    }
    if (this.started || !spine.isEmpty) this.liftPen();
  }

  private liftPen(): void {
    if (this.unbroken) spine.swap(opening);
    else widener.widen(false);
    this.unbroken = false;
  }

  private entryAfter(entry: u32): u32 {
    return entry + 1 == style.dashCount ? 0 : entry + 1;
  }

  /**
   * Goes to a position in the pattern. A dash of no length right there still lies ahead.
   * @outOfLine
   */
  private seek(position: f64): void {
    let into = position % this.period;
    if (into < 0) into += this.period;
    let entry: u32 = 0;
    while (into > 0 && into >= style.dashLength(entry)) {
      into -= style.dashLength(entry);
      entry = this.entryAfter(entry);
    }
    this.entry = entry;
    this.left = style.dashLength(entry) - into;
  }
}

export const dasher = changetype<Dasher>(memory.data(offsetof<Dasher>(), 16));

function addCut(end: Pen, chord: Sample): void {
  if (chord == LINE) spine.addBetween(cutFrom, end, Link.Straight);
  else addAlongChord(cutFrom, end, chord);
}
