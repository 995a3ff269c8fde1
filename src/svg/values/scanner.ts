// Reads the numbers in an attribute, as SVG's grammars separate them: by space, by a comma, or by nothing at all.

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
const NOT_ASCII = 0xff;
/** Setting it makes a letter lower case. */
export const CASE_BIT = 0x20;

/** Whole numbers of this many digits, and these powers, are exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const POOL_BYTES = 1 << 16;
/** A call to the encoder costs as much as copying this many characters. */
const FEWEST_TO_ENCODE = 24;

const isDigit = (code: number): boolean => code >= ZERO && code <= ZERO + 9;
export const isLetter = (code: number): boolean => (code | CASE_BIT) >= LOWER_A && (code | CASE_BIT) < LOWER_A + 26;

/** Scanners take their bytes from here in turn. A full pool is left to those that use it. */
let pool = Buffer.allocUnsafeSlow(POOL_BYTES);
let poolUsed = 0;
const oneNumber = new Float64Array(1);

/** It reads a copy of the text as bytes, which is three times as fast. Nothing after a byte that is not ASCII is read. */
export class Scanner {
  private readonly codes: Buffer;
  private readonly start: number;
  private readonly end: number;
  private at: number;

  constructor(private readonly text: string) {
    const { length } = text;
    // Four bytes to spare hold any last character, or the end mark.
    if (poolUsed + length + 4 > pool.length) {
      pool = Buffer.allocUnsafeSlow(Math.max(POOL_BYTES, length + 4));
      poolUsed = 0;
    }
    const codes = (this.codes = pool);
    const start = (this.at = this.start = poolUsed);
    if (length >= FEWEST_TO_ENCODE) codes.write(text, start, length + 4);
    else for (let i = 0; i < length; i++) codes[start + i] = Math.min(text.charCodeAt(i), NOT_ASCII);
    codes[(this.end = start + length)] = END;
    poolUsed += length + 1;
    this.skipSpace();
  }

  get done(): boolean {
    return this.at >= this.end;
  }

  /** The next character's code, or 0 at the end. */
  peek(): number {
    return this.codes[this.at];
  }

  /** Passes the next character, and any space after it. */
  skip(): void {
    this.at = afterSpace(this.codes, this.at + 1);
  }

  skipSpace(): void {
    this.at = afterSpace(this.codes, this.at);
  }

  /** Space, with at most one comma in it. */
  skipSeparator(): void {
    this.at = afterSeparator(this.codes, this.at);
  }

  /** A number and the separator after it. NaN, with nothing read, if no number comes next. */
  next(): number {
    return this.numbers(oneNumber, 0, 1) ? oneNumber[0] : NaN;
  }

  /** A finite number alone. NaN, with nothing read, if there is none. */
  number(): number {
    return this.numbers(oneNumber, 0, 1, false) ? oneNumber[0] : NaN;
  }

  /** Fills `values` from `first` up to `end` with finite numbers. False if too few come next. */
  numbers(values: Float64Array, first: number, end: number, separated = true): boolean {
    const { codes } = this;
    for (let i = first; i < end; i++) {
      let { at } = this;
      let code = codes[at];
      const negative = code === MINUS;
      if (negative || code === PLUS) code = codes[++at];
      let whole = 0;
      let digits = 0;
      let decimals = 0;
      for (; code >= ZERO && code <= ZERO + 9; code = codes[++at], digits++) whole = 10 * whole + (code - ZERO);
      if (code === POINT) {
        for (code = codes[++at]; code >= ZERO && code <= ZERO + 9; code = codes[++at], decimals++) {
          whole = 10 * whole + (code - ZERO);
        }
      }
      if (digits + decimals === 0) return false;

      if (digits + decimals <= EXACT_DIGITS && (code | CASE_BIT) !== LOWER_E) {
        values[i] = (negative ? -whole : whole) / POWERS_OF_TEN[decimals];
      } else {
        at = afterExponent(codes, at);
        values[i] = Number(this.slice(this.at, at));
        if (!Number.isFinite(values[i])) return false;
      }
      this.at = separated ? afterSeparator(codes, at) : at;
    }
    return true;
  }

  /** An arc's flag, which is one digit and needs no separator. NaN if there is none. */
  flag(): number {
    const flag = this.peek() - ZERO;
    if (flag !== 0 && flag !== 1) return NaN;
    this.at = afterSeparator(this.codes, this.at + 1);
    return flag;
  }

  /** The letters or the percent sign that come next, in lower case. */
  unit(): string {
    const first = this.at;
    for (let code = this.peek(); code === PERCENT || isLetter(code); code = this.peek()) this.at++;
    return first === this.at ? '' : this.slice(first, this.at).toLowerCase();
  }

  private slice(first: number, end: number): string {
    return this.text.slice(first - this.start, end - this.start);
  }
}

function afterSpace(codes: Uint8Array, from: number): number {
  let at = from;
  while (codes[at] <= SPACE && codes[at] !== END) at++;
  return at;
}

function afterSeparator(codes: Uint8Array, from: number): number {
  const at = afterSpace(codes, from);
  return codes[at] === COMMA ? afterSpace(codes, at + 1) : at;
}

/** The `e` of `em` and `ex` starts no exponent. */
function afterExponent(codes: Uint8Array, from: number): number {
  if ((codes[from] | CASE_BIT) !== LOWER_E) return from;
  let at = codes[from + 1] === PLUS || codes[from + 1] === MINUS ? from + 2 : from + 1;
  if (!isDigit(codes[at])) return from;
  while (isDigit(codes[at])) at++;
  return at;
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
