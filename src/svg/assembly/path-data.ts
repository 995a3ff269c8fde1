// SVG path data in, absolute segments out. On an error it keeps the segments that came before, as SVG requires.
import { afterSpace, CASE_BIT, codeAt, FAILED, GIVEN, readFlag, readNumbers } from './numbers';
import { arcTo, begin, close, cubicTo, current, flush, lineTo, makeRoom, moveTo, quadTo } from './outline';

/** The commands' letters, in lower case. */
const A: u32 = 0x61;
const C: u32 = 0x63;
const H: u32 = 0x68;
const L: u32 = 0x6c;
const M: u32 = 0x6d;
const Q: u32 = 0x71;
const S: u32 = 0x73;
const T: u32 = 0x74;
const V: u32 = 0x76;
const Z: u32 = 0x7a;

/**
 * The text ends with a zero. With `isPoints` it has no letters, and gives lines. `closed` adds a Z.
 * @outOfLine
 */
export function readPath(text: usize, isPoints: bool, closed: bool): void {
  begin();
  let at = afterSpace(text);
  let command = M;
  let relative = false;
  // The last segment's command, and a curve's last control point, which a smooth curve reflects.
  let previous: u32 = 0;
  let control = current();

  for (let code = codeAt(at); code != 0; code = codeAt(at), previous = command) {
    if ((code | CASE_BIT) - A <= Z - A) {
      command = code | CASE_BIT;
      relative = code == command;
      at = afterSpace(at + 1);
      if (isPoints || (previous == 0 && command != M)) break;
    } else if (previous == Z || (previous == 0 && !isPoints)) break;
    else if (previous == M) command = L;

    at = readArguments(at, command);
    if (at == FAILED) break;
    makeRoom();
    const from = current();
    const base = v128.and(from, i32x4.splat(-i32(relative)));
    const reflected = f64x2.sub(f64x2.add(from, from), control);
    if (command == C || command == S) {
      const first = command == C ? given(base, 0) : previous == C || previous == S ? reflected : from;
      control = given(base, 2);
      cubicTo(first, control, given(base, 4));
    } else if (command == L) lineTo(given(base, 0));
    else if (command == H) lineTo(v128.shuffle<f64>(given(base, 0), from, 0, 3));
    else if (command == V) lineTo(v128.shuffle<f64>(from, given(base, 0), 0, 3));
    else if (command == M) moveTo(given(base, 0));
    else if (command == Z) close();
    else if (command == A) arcTo(v128.load(GIVEN), number(2), number(3) == 1, number(4) == 1, given(base, 5));
    else {
      control = command == Q ? given(base, 0) : previous == Q || previous == T ? reflected : from;
      quadTo(control, given(base, 2));
    }
  }
  if (closed) close();
  flush();
}

/** Each goes where it is in the command's longest form. */
function readArguments(at: usize, command: u32): usize {
  if (command == C || command == S) return readNumbers(at, command == C ? 0 : 2, 6);
  if (command == L || command == M) return readNumbers(at, 0, 2);
  if (command == H) return readNumbers(at, 0, 1);
  if (command == V) return readNumbers(at, 1, 2);
  if (command == Q || command == T) return readNumbers(at, command == Q ? 0 : 2, 4);
  return command == Z ? at : command == A ? readArc(at) : FAILED;
}

function readArc(from: usize): usize {
  let at = readNumbers(from, 0, 3);
  if (at != FAILED) at = readFlag(at, 3);
  if (at != FAILED) at = readFlag(at, 4);
  return at == FAILED ? FAILED : readNumbers(at, 5, 7);
}

function number(index: usize): f64 {
  return load<f64>(GIVEN + 8 * index);
}

function given(base: v128, index: usize): v128 {
  return f64x2.add(base, v128.load(GIVEN + 8 * index));
}
