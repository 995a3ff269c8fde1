// Filtered rows in, tokens out. Repeats are looked for only where a pixel starts: on its left, where the same pixel was
// last looked for, and in the row above. That finds nearly all that zlib does, in a fraction of the steps.
import { distanceToken, FARTHEST_MATCH, lengthToken, LONGEST_MATCH, TOKEN_BYTES } from './tokens';

const PIXEL_BYTES: usize = 4;
const HASH_BITS: u32 = 12;
const GOLDEN_MULTIPLIER: u32 = 0x9e3779b1;

/** Addresses, by the hash of the pixel at each. Rows lie too far from 0 for an empty entry to be in reach. */
const LAST_SEEN = memory.data(4 << HASH_BITS, 16);

/**
 * Writes a token for each byte at most, and returns their end.
 * @outOfLine
 */
export function findMatches(start: usize, end: usize, stride: usize, tokens: usize): usize {
  memory.fill(LAST_SEEN, 0, 4 << HASH_BITS);
  let next = addLiterals(addLiterals(tokens, start, 1), start + 1, PIXEL_BYTES);
  let at = start + 1 + PIXEL_BYTES;
  let rowEnd = start + stride;
  const firstWithAbove = stride <= FARTHEST_MATCH ? rowEnd : end;
  if (at == end) return next;
  do {
    const pixel = load<u32>(at);
    const entry = LAST_SEEN + 4 * ((pixel * GOLDEN_MULTIPLIER) >>> (32 - HASH_BITS));
    let earlier = select<usize>(at - PIXEL_BYTES, load<u32>(entry), pixel == load<u32>(at - PIXEL_BYTES));
    store<u32>(entry, at);
    let literals = select<usize>(1, PIXEL_BYTES, at == rowEnd);
    if (at - earlier <= FARTHEST_MATCH && pixel == load<u32>(earlier)) {
      const most = min<usize>(LONGEST_MATCH, end - at);
      let length = matchLength(at, earlier, most);
      const above = at - stride;
      if (length < most && at >= firstWithAbove && mayOutlast(at, above, length)) {
        const lengthAbove = matchLength(at, above, most);
        earlier = select<usize>(above, earlier, lengthAbove > length);
        length = max<usize>(length, lengthAbove);
      }
      store<u32>(next, lengthToken(length));
      store<u32>(next, distanceToken(at - earlier), TOKEN_BYTES);
      next += 2 * TOKEN_BYTES;
      at += length;
      while (at > rowEnd) rowEnd += stride;
      // The rest of a pixel that has matched in part.
      literals = (rowEnd - at) % PIXEL_BYTES;
    }
    next = addLiterals(next, at, literals);
    at += literals;
    if (at > rowEnd) rowEnd += stride;
  } while (at < end);
  return next;
}

/** Four at most. */
function addLiterals(tokens: usize, bytes: usize, count: usize): usize {
  v128.store(tokens, i32x4.extend_low_i16x8_u(v128.load8x8_u(bytes)));
  return tokens + TOKEN_BYTES * count;
}

/** Whether a match starts here too, and goes on for two pixels where one of `length` ends. */
function mayOutlast(at: usize, earlier: usize, length: usize): bool {
  return load<u64>(at + length) == load<u64>(earlier + length) && load<u32>(at) == load<u32>(earlier);
}

/** The first pixel is known to match. */
function matchLength(at: usize, earlier: usize, most: usize): usize {
  let length = PIXEL_BYTES;
  do {
    const first = load<u64>(at + length) ^ load<u64>(earlier + length);
    const second = load<u64>(at + length, 8) ^ load<u64>(earlier + length, 8);
    if ((first | second) != 0) return min<usize>(length + zeroBytes(first, second), most);
    length += 16;
  } while (length < most);
  return most;
}

/** At the start of sixteen. A branch here could not be predicted. */
function zeroBytes(first: u64, second: u64): usize {
  return <usize>((ctz(first) + (ctz(first) >>> 6) * ctz(second)) >>> 3);
}
