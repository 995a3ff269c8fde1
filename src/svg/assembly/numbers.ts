// The numbers of path data, in text that ends with a zero. They are separated by space, by a comma, or by nothing at all.
import { numberAt } from './host';

const SPACE: u32 = 0x20;
const PLUS: u32 = 0x2b;
const COMMA: u32 = 0x2c;
const MINUS: u32 = 0x2d;
const POINT: u32 = 0x2e;
const ZERO: u32 = 0x30;
const LOWER_E: u32 = 0x65;
/** Setting it makes a letter lower case. */
export const CASE_BIT: u32 = 0x20;

/** Whole numbers of this many digits, and these powers, are exact, so one division rounds correctly. */
const EXACT_DIGITS: usize = 15;
const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
]);

/** The numbers of one segment. */
export const GIVEN = memory.data(7 * 8, 16);
/** In place of the address at which reading goes on. */
export const FAILED: usize = 0;

export function codeAt(at: usize): u32 {
  return load<u8>(at);
}

function isDigit(code: u32): bool {
  return code - ZERO <= 9;
}

export function afterSpace(from: usize): usize {
  let at = from;
  while (codeAt(at) - 1 < SPACE) at++;
  return at;
}

function afterSeparator(from: usize): usize {
  const at = afterSpace(from);
  return codeAt(at) == COMMA ? afterSpace(at + 1) : at;
}

function afterSign(at: usize): usize {
  return at + (u32(codeAt(at) == MINUS) | u32(codeAt(at) == PLUS));
}

function afterExponent(from: usize): usize {
  if ((codeAt(from) | CASE_BIT) != LOWER_E) return from;
  let at = afterSign(from + 1);
  if (!isDigit(codeAt(at))) return from;
  while (isDigit(codeAt(at))) at++;
  return at;
}

/**
 * Fills `GIVEN` from `first` up to `end` with finite numbers. Returns where the last one's separator ends.
 * @outOfLine
 */
export function readNumbers(from: usize, first: usize, end: usize): usize {
  let at = from;
  let index = first;
  do {
    const start = at;
    const firstDigit = (at = afterSign(at));
    let whole: u64 = 0;
    let code: u32;
    for (; isDigit((code = codeAt(at))); at++) whole = whole * 10 + (code - ZERO);
    let digits = at - firstDigit;
    let decimals: usize = 0;
    if (code == POINT) {
      const firstDecimal = ++at;
      for (; isDigit((code = codeAt(at))); at++) whole = whole * 10 + (code - ZERO);
      decimals = at - firstDecimal;
      digits += decimals;
    }
    if (digits == 0) return FAILED;

    let value: f64;
    if (digits <= EXACT_DIGITS && (code | CASE_BIT) != LOWER_E) {
      const sign = <f64>(1 - 2 * i32(codeAt(start) == MINUS));
      value = (sign * <f64>(<i64>whole)) / load<f64>(POWERS_OF_TEN + 8 * decimals);
    } else {
      at = afterExponent(at);
      value = numberAt(start, at);
      if (!isFinite(value)) return FAILED;
    }
    store<f64>(GIVEN + 8 * index, value);
    at = afterSeparator(at);
  } while (++index < end);
  return at;
}

/** An arc's flag is one digit, and needs no separator. */
export function readFlag(at: usize, index: usize): usize {
  const flag = codeAt(at) - ZERO;
  store<f64>(GIVEN + 8 * index, <f64>flag);
  return flag <= 1 ? afterSeparator(at + 1) : FAILED;
}
