// Tokens in, a deflate block with codes of its own out (RFC 1951, section 3.2.7).
import { bitsOf, clearCodes, codeOf, countSymbols, lengthOf, LONGEST_CODE, makeCodes } from './huffman';
import {
  END_OF_BLOCK,
  extraBitsOf,
  extraOf,
  FIRST_CODE_LENGTH,
  FIRST_DISTANCE,
  NO_SYMBOL,
  SYMBOL_COUNT,
  symbolOf,
  TOKEN_BYTES,
  tokenOf,
} from './tokens';

const DYNAMIC_CODES: u32 = 2;
const LONGEST_HEADER_CODE: u32 = 7;
const CODE_LENGTH_ORDER = memory.data<u8>([16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]);
const CODE_LENGTH_COUNT = SYMBOL_COUNT - FIRST_CODE_LENGTH;

const FEW_ZEROS = FIRST_CODE_LENGTH + 17;
const MANY_ZEROS = FIRST_CODE_LENGTH + 18;
const FEWEST_ZEROS: u32 = 3;
const FEWEST_OF_MANY_ZEROS: u32 = 11;
const MOST_ZEROS: u32 = 138;

/** The header as tokens: its fixed fields, and then a token for each code length at most. */
const FIELD_COUNT = 5 + CODE_LENGTH_COUNT;
const HEADER = memory.data(TOKEN_BYTES * (FIELD_COUNT + FIRST_CODE_LENGTH + 1), 4);
const CODE_LENGTHS = HEADER + TOKEN_BYTES * FIELD_COUNT;

/**
 * The block ends on a whole byte. It takes two bytes for each that the tokens stand for, and 1 KiB, at most.
 * Returns its end.
 * @outOfLine
 */
export function writeBlock(tokens: usize, tokensEnd: usize, isLast: bool, output: usize): usize {
  let end = add(tokensEnd, END_OF_BLOCK);
  clearCodes();
  countSymbols(tokens, end);
  makeCodes(0, FIRST_DISTANCE, LONGEST_CODE);
  makeCodes(FIRST_DISTANCE, FIRST_CODE_LENGTH, LONGEST_CODE);
  const headerEnd = listCodeLengths();
  countSymbols(CODE_LENGTHS, headerEnd);
  makeCodes(FIRST_CODE_LENGTH, SYMBOL_COUNT, LONGEST_HEADER_CODE);
  listFields(isLast);

  // An empty stored block is deflate's way to pad: three zero bits, then on a new byte its length and the complement.
  if (!isLast) end = addField(end, 0, 3);
  store<u8>(output, 0);
  const bitCount = writeTokens(tokens, end, output, writeTokens(HEADER, headerEnd, output, 0));
  const blockEnd = output + (bitCount + 7) / 8;
  if (isLast) return blockEnd;
  store<u32>(blockEnd, 0xffff0000);
  return blockEnd + 4;
}

function add(tokens: usize, token: u32): usize {
  store<u32>(tokens, token);
  return tokens + TOKEN_BYTES;
}

function addField(tokens: usize, value: u32, bits: u32): usize {
  return add(tokens, tokenOf(NO_SYMBOL, value, bits));
}

/** Every alphabet is listed whole. The counts are written as what they exceed their least by. */
function listFields(isLast: bool): void {
  let next = addField(HEADER, u32(isLast), 1);
  next = addField(next, DYNAMIC_CODES, 2);
  next = addField(next, FIRST_DISTANCE - 257, 5);
  next = addField(next, FIRST_CODE_LENGTH - FIRST_DISTANCE - 1, 5);
  next = addField(next, CODE_LENGTH_COUNT - 4, 4);
  for (let i: u32 = 0; i < CODE_LENGTH_COUNT; i++) {
    next = addField(next, lengthOf(codeOf(FIRST_CODE_LENGTH + load<u8>(CODE_LENGTH_ORDER + i))), 3);
  }
}

/** Returns their end. */
function listCodeLengths(): usize {
  let next = CODE_LENGTHS;
  for (let symbol: u32 = 0; symbol < FIRST_CODE_LENGTH;) {
    const most = min(MOST_ZEROS, FIRST_CODE_LENGTH - symbol);
    let zeros: u32 = 0;
    while (zeros < most && codeOf(symbol + zeros) == 0) zeros++;
    if (zeros >= FEWEST_OF_MANY_ZEROS) next = add(next, tokenOf(MANY_ZEROS, zeros - FEWEST_OF_MANY_ZEROS, 7));
    else if (zeros >= FEWEST_ZEROS) next = add(next, tokenOf(FEW_ZEROS, zeros - FEWEST_ZEROS, 3));
    else next = add(next, FIRST_CODE_LENGTH + lengthOf(codeOf(symbol)));
    symbol += zeros >= FEWEST_ZEROS ? zeros : 1;
  }
  return next;
}

/**
 * Goes on from the first `bitCount` bits of the output, and returns how many it then has. Two tokens fit in a store.
 * @outOfLine
 */
function writeTokens(tokens: usize, end: usize, output: usize, bitCount: u32): u32 {
  addField(end, 0, 0);
  let next = output + bitCount / 8;
  let pending = <u64>load<u8>(next);
  let pendingCount = bitCount % 8;
  let at = tokens;
  do {
    const pair = load<u64>(at);
    const first = <u32>pair;
    const second = <u32>(pair >>> 32);
    const firstCode = codeOf(symbolOf(first));
    const secondCode = codeOf(symbolOf(second));
    pending |= (<u64>bitsFor(first, firstCode)) << pendingCount;
    pendingCount += lengthOf(firstCode) + extraBitsOf(first);
    pending |= (<u64>bitsFor(second, secondCode)) << pendingCount;
    pendingCount += lengthOf(secondCode) + extraBitsOf(second);
    store<u64>(next, pending);
    next += pendingCount / 8;
    pending >>>= pendingCount & ~7;
    pendingCount %= 8;
    at += 2 * TOKEN_BYTES;
  } while (at < end);
  return 8 * (next - output) + pendingCount;
}

function bitsFor(token: u32, code: u32): u32 {
  return bitsOf(code) | (extraOf(token) << lengthOf(code));
}
