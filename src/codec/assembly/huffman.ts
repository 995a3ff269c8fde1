// How often each symbol occurs in, its Huffman code out.
import { FIRST_DISTANCE, NO_SYMBOL, SYMBOL_COUNT, symbolOf, TOKEN_BYTES } from './tokens';

export const LONGEST_CODE: u32 = 15;

const SYMBOL_BITS: u32 = 9;
const DIGIT_BITS: u32 = 6;
const DIGITS: u32 = 1 << DIGIT_BITS;

/** By symbol. A code is its bits as they are written, and above them its length. */
const COUNTS = memory.data(4 * SYMBOL_COUNT, 4);
const CODES = memory.data(4 * (NO_SYMBOL + 1), 4);
/** An alphabet's leaves: the symbols that occur, each with its weight above it. Sorting moves them between two lists. */
const LEAVES = memory.data(4 * FIRST_DISTANCE, 4);
const SORTED = memory.data(4 * FIRST_DISTANCE, 4);
/** The tree's nodes, leaves first. Each holds its weight, then its parent, and at last its depth. */
const NODES = memory.data(8 * FIRST_DISTANCE, 4);
/** By digit while sorting, and by length while numbering codes. */
const TALLIES = memory.data(4 * DIGITS, 4);

function word(list: usize, index: u32): u32 {
  return load<u32>(list + 4 * index);
}

function setWord(list: usize, index: u32, value: u32): void {
  store<u32>(list + 4 * index, value);
}

/** Returns the value before. */
function addToWord(list: usize, index: u32, amount: u32): u32 {
  const before = word(list, index);
  setWord(list, index, before + amount);
  return before;
}

export function codeOf(symbol: u32): u32 {
  return word(CODES, symbol);
}

export function bitsOf(code: u32): u32 {
  return code & 0xffff;
}

export function lengthOf(code: u32): u32 {
  return code >>> 16;
}

export function clearCodes(): void {
  memory.fill(COUNTS, 0, 4 * SYMBOL_COUNT);
  memory.fill(CODES, 0, 4 * SYMBOL_COUNT);
}

/** @outOfLine */
export function countSymbols(tokens: usize, end: usize): void {
  let at = tokens;
  do {
    addToWord(COUNTS, symbolOf(load<u32>(at)), 1);
    at += TOKEN_BYTES;
  } while (at < end);
}

/**
 * For the alphabet of the symbols from `first` up to `end`.
 * @outOfLine
 */
export function makeCodes(first: u32, end: u32, longest: u32): void {
  let leafCount: u32 = 0;
  // Decoders want a complete code, which takes two symbols.
  for (let padding: u32 = 0; leafCount < 2; padding++) leafCount = gatherLeaves(first, end, padding);
  const leaves = sortLeaves(leafCount);
  // Weights that are more alike make a shallower tree.
  for (let shift: u32 = 0; findDepths(leaves, leafCount, shift) > longest;) shift++;
  numberCodes(leaves, leafCount, first, end);
}

/** The first `padding` symbols are taken even if they do not occur. Returns how many leaves there are. */
function gatherLeaves(first: u32, end: u32, padding: u32): u32 {
  let leafCount: u32 = 0;
  for (let symbol = first; symbol < end; symbol++) {
    const weight = min<u32>(word(COUNTS, symbol), u32.MAX_VALUE >>> SYMBOL_BITS);
    setWord(LEAVES, leafCount, (weight << SYMBOL_BITS) | symbol);
    leafCount += u32(weight > 0) | u32(symbol < first + padding);
  }
  return leafCount;
}

/** A radix sort, lightest first. Returns the list that they end in. */
function sortLeaves(leafCount: u32): usize {
  let from = LEAVES;
  let to = SORTED;
  let allBits: u32 = 0;
  for (let i: u32 = 0; i < leafCount; i++) allBits |= word(from, i);
  for (let shift = SYMBOL_BITS; shift < 32 - clz(allBits); shift += DIGIT_BITS) {
    memory.fill(TALLIES, 0, 4 * DIGITS);
    for (let i: u32 = 0; i < leafCount; i++) addToWord(TALLIES, (word(from, i) >>> shift) % DIGITS, 1);
    for (let digit: u32 = 0, place: u32 = 0; digit < DIGITS; digit++) {
      const tally = word(TALLIES, digit);
      setWord(TALLIES, digit, place);
      place += tally;
    }
    for (let i: u32 = 0; i < leafCount; i++) {
      const leaf = word(from, i);
      setWord(to, addToWord(TALLIES, (leaf >>> shift) % DIGITS, 1), leaf);
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

/**
 * Huffman's algorithm, on weights that have lost `shift` bits. Parents are made in order of weight, so the lightest node
 * is the next leaf or the next parent. Returns the greatest depth.
 */
function findDepths(leaves: usize, leafCount: u32, shift: u32): u32 {
  for (let i: u32 = 0; i < leafCount; i++) setWord(NODES, i, max<u32>((word(leaves, i) >>> SYMBOL_BITS) >>> shift, 1));
  const root = leafCount * 2 - 2;
  for (let parent = leafCount, leaf: u32 = 0, branch = leafCount; parent <= root; parent++) {
    let weight: u32 = 0;
    setWord(NODES, parent, u32.MAX_VALUE);
    for (let side = 0; side < 2; side++) {
      const takesLeaf = u32(leaf < leafCount) & u32(word(NODES, leaf) <= word(NODES, branch));
      const child = select<u32>(leaf, branch, takesLeaf);
      leaf += takesLeaf;
      branch += 1 - takesLeaf;
      weight += word(NODES, child);
      setWord(NODES, child, parent);
    }
    setWord(NODES, parent, weight);
  }
  setWord(NODES, root, 0);
  for (let node = <i32>root - 1; node >= 0; node--) setWord(NODES, node, word(NODES, word(NODES, node)) + 1);
  return word(NODES, 0);
}

/** Section 3.2.2: shorter codes come first, and those of one length are in the order of their symbols. */
function numberCodes(leaves: usize, leafCount: u32, first: u32, end: u32): void {
  memory.fill(TALLIES, 0, 4 * DIGITS);
  for (let i: u32 = 0; i < leafCount; i++) {
    setWord(CODES, symbolOf(word(leaves, i)), word(NODES, i) << 16);
    addToWord(TALLIES, word(NODES, i), 1);
  }
  for (let length: u32 = 1, firstCode: u32 = 0; length <= LONGEST_CODE; length++) {
    const tally = word(TALLIES, length);
    setWord(TALLIES, length, firstCode);
    firstCode = (firstCode + tally) << 1;
  }
  for (let symbol = first; symbol < end; symbol++) {
    const length = lengthOf(codeOf(symbol));
    if (length > 0) addToWord(CODES, symbol, reversed(addToWord(TALLIES, length, 1)) >>> (16 - length));
  }
}

/** Of 16 bits. A code is written from its highest bit, and all else from its lowest. */
function reversed(bits: u32): u32 {
  const pairs = ((bits & 0x5555) << 1) | ((bits >>> 1) & 0x5555);
  const nibbles = ((pairs & 0x3333) << 2) | ((pairs >>> 2) & 0x3333);
  const bytes = ((nibbles & 0x0f0f) << 4) | ((nibbles >>> 4) & 0x0f0f);
  return ((bytes & 0xff) << 8) | (bytes >>> 8);
}
