// Reads the numbers in an attribute, as SVG's grammars separate them: by space, by a comma, or by nothing at all.
// Path data and lists of points, which can be very long, are read in `../assembly`.

const END = 0;
const SPACE = 0x20;
const PERCENT = 0x25;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_A = 0x61;
const LOWER_E = 0x65;
/** Setting it makes a letter lower case. */
const CASE_BIT = 0x20;

/** Whole numbers of this many digits, and these powers, are exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
/** The `e` of `em` and `ex` starts no exponent. */
const EXPONENT = /(?:e[+-]?\d+)?/iy;

const isLetter = (code: number): boolean => (code | CASE_BIT) >= LOWER_A && (code | CASE_BIT) < LOWER_A + 26;

export class Scanner {
  constructor(
    private readonly text: string,
    private at = 0,
  ) {
    this.skipSpace();
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  skipSpace(): void {
    for (let code = this.peek(); code <= SPACE && code !== END; code = this.peek()) this.at++;
  }

  /** Space, with at most one comma in it. */
  skipSeparator(): void {
    this.skipSpace();
    if (this.peek() !== COMMA) return;
    this.at++;
    this.skipSpace();
  }

  /** A finite number alone. NaN, with nothing read, if there is none. */
  number(): number {
    const { text, at: start } = this;
    const first = this.peek();
    if (first === MINUS || first === PLUS) this.at++;
    let whole = 0;
    let digits = 0;
    let point = -1;
    for (let code = this.peek(); ; this.at++, code = this.peek()) {
      if (code >= ZERO && code <= ZERO + 9) {
        whole = 10 * whole + (code - ZERO);
        digits++;
      } else if (code === POINT && point < 0) point = digits;
      else break;
    }
    if (digits > 0 && digits <= EXACT_DIGITS && (this.peek() | CASE_BIT) !== LOWER_E) {
      return (first === MINUS ? -whole : whole) / POWERS_OF_TEN[point < 0 ? 0 : digits - point];
    }
    EXPONENT.lastIndex = this.at;
    EXPONENT.test(text);
    const value = digits > 0 ? Number(text.slice(start, EXPONENT.lastIndex)) : NaN;
    this.at = Number.isFinite(value) ? EXPONENT.lastIndex : start;
    return Number.isFinite(value) ? value : NaN;
  }

  /** The letters or the percent sign that come next, in lower case. */
  unit(): string {
    const first = this.at;
    for (let code = this.peek(); code === PERCENT || isLetter(code); code = this.peek()) this.at++;
    return first === this.at ? '' : this.text.slice(first, this.at).toLowerCase();
  }

  private peek(): number {
    return this.done ? END : this.text.charCodeAt(this.at);
  }
}

/** Undefined unless the text is one number. */
export function parseNumber(text: string | undefined): number | undefined {
  const scanner = new Scanner(text ?? '');
  const value = scanner.number();
  scanner.skipSpace();
  return scanner.done && !Number.isNaN(value) ? value : undefined;
}

/** The numbers that come before the first error. */
export function parseNumbers(text: string | undefined): number[] {
  const scanner = new Scanner(text ?? '');
  const numbers: number[] = [];
  for (let value = scanner.number(); !Number.isNaN(value); value = scanner.number()) {
    numbers.push(value);
    scanner.skipSeparator();
  }
  return numbers;
}

/** A number or a percentage, kept between 0 and 1. */
export function parseFraction(text: string | undefined): number | undefined {
  const trimmed = text?.trimEnd();
  const percent = trimmed?.endsWith('%') && /\S%$/.test(trimmed);
  const value = parseNumber(percent ? trimmed?.slice(0, -1) : trimmed);
  return value === undefined ? undefined : Math.min(Math.max(percent ? value / 100 : value, 0), 1);
}
