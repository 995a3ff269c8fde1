// Reads the numbers in an attribute, as SVG's grammars separate them: by space, by a comma, or by nothing at all.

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
export const CASE_BIT = 0x20;

/** Whole numbers of this many digits, and these powers, are exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const isDigit = (code: number): boolean => code >= ZERO && code <= ZERO + 9;
export const isLetter = (code: number): boolean => (code | CASE_BIT) >= LOWER_A && (code | CASE_BIT) < LOWER_A + 26;

export class Scanner {
  at = 0;

  constructor(readonly text: string) {
    this.skipSpace();
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  /** The next character's code, or 0 at the end. */
  peek(at = this.at): number {
    return at < this.text.length ? this.text.charCodeAt(at) : 0;
  }

  skipSpace(): void {
    const { text } = this;
    while (this.at < text.length && text.charCodeAt(this.at) <= SPACE) this.at++;
  }

  /** Space, with at most one comma in it. */
  skipSeparator(): void {
    this.skipSpace();
    if (this.peek() !== COMMA) return;
    this.at++;
    this.skipSpace();
  }

  /** A number and the separator after it. NaN, with nothing read, if no number comes next. */
  next(): number {
    const value = this.number();
    if (!Number.isNaN(value)) this.skipSeparator();
    return value;
  }

  /** An arc's flag, which is one digit and needs no separator. NaN if there is none. */
  flag(): number {
    const flag = this.peek() - ZERO;
    if (flag !== 0 && flag !== 1) return NaN;
    this.at++;
    this.skipSeparator();
    return flag;
  }

  /** A finite number alone. NaN, with nothing read, if there is none. */
  number(): number {
    const start = this.at;
    let at = start;
    let code = this.peek(at);
    const negative = code === MINUS;
    if (negative || code === PLUS) code = this.peek(++at);
    let whole = 0;
    let digits = 0;
    let decimals = 0;
    for (; isDigit(code); code = this.peek(++at), digits++) whole = 10 * whole + (code - ZERO);
    if (code === POINT) {
      for (code = this.peek(++at); isDigit(code); code = this.peek(++at), decimals++)
        whole = 10 * whole + (code - ZERO);
    }
    if (digits + decimals === 0) return NaN;

    const end = (code | CASE_BIT) === LOWER_E ? this.exponentEnd(at) : at;
    const isExact = end === at && digits + decimals <= EXACT_DIGITS;
    const value = isExact ? (negative ? -whole : whole) / POWERS_OF_TEN[decimals] : Number(this.text.slice(start, end));
    if (!Number.isFinite(value)) return NaN;
    this.at = end;
    return value;
  }

  /** The letters or the percent sign that come next, in lower case. */
  unit(): string {
    const start = this.at;
    for (let code = this.peek(); code === PERCENT || isLetter(code); code = this.peek()) this.at++;
    return start === this.at ? '' : this.text.slice(start, this.at).toLowerCase();
  }

  /** The `e` of `em` and `ex` starts no exponent. */
  private exponentEnd(letter: number): number {
    const sign = this.peek(letter + 1);
    let at = sign === PLUS || sign === MINUS ? letter + 2 : letter + 1;
    if (!isDigit(this.peek(at))) return letter;
    while (isDigit(this.peek(at))) at++;
    return at;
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
  for (let value = scanner.next(); !Number.isNaN(value); value = scanner.next()) numbers.push(value);
  return numbers;
}

/** A number or a percentage, kept between 0 and 1. */
export function parseFraction(text: string | undefined): number | undefined {
  const trimmed = text?.trimEnd();
  const percent = trimmed?.endsWith('%');
  const value = parseNumber(percent ? trimmed?.slice(0, -1) : trimmed);
  return value === undefined ? undefined : Math.min(Math.max(percent ? value / 100 : value, 0), 1);
}
