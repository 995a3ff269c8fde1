// A token is a word that holds one symbol of a deflate block (RFC 1951), and the extra bits that follow its code.
// The three alphabets are numbered as one, so that counting and writing tokens need not tell them apart.

export const TOKEN_BYTES: usize = 4;

/** The symbols below this are literal bytes. */
export const END_OF_BLOCK: u32 = 256;
const FIRST_LENGTH: u32 = 257;
const LONGEST_LENGTH: u32 = 285;
export const FIRST_DISTANCE: u32 = 286;
/** The header's alphabet, whose symbols are the lengths of the other codes. */
export const FIRST_CODE_LENGTH: u32 = 316;
export const SYMBOL_COUNT: u32 = 335;
/** Its code is empty, so its token is only the extra bits. */
export const NO_SYMBOL = SYMBOL_COUNT;

const SHORTEST_MATCH: u32 = 3;
export const LONGEST_MATCH: u32 = 258;
export const FARTHEST_MATCH: u32 = 32768;

export function tokenOf(symbol: u32, extra: u32, extraBits: u32): u32 {
  return symbol | (extraBits << 12) | (extra << 16);
}

export function symbolOf(token: u32): u32 {
  return token & 0x1ff;
}

export function extraBitsOf(token: u32): u32 {
  return (token >>> 12) & 0xf;
}

export function extraOf(token: u32): u32 {
  return token >>> 16;
}

export function lengthToken(length: u32): u32 {
  return select<u32>(LONGEST_LENGTH, rangeToken(FIRST_LENGTH, length - SHORTEST_MATCH, 2), length == LONGEST_MATCH);
}

export function distanceToken(distance: u32): u32 {
  return rangeToken(FIRST_DISTANCE, distance - 1, 1);
}

/** A symbol stands for a value's leading one and the `keptBits` after it. The rest are its extra bits. */
function rangeToken(firstSymbol: u32, value: u32, keptBits: u32): u32 {
  const extraBits = 31 - keptBits - clz(value | (1 << keptBits));
  const leading = value >>> extraBits;
  return tokenOf(firstSymbol + (extraBits << keptBits) + leading, value - (leading << extraBits), extraBits);
}
