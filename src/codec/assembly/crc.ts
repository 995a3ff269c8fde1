// The checksum of a PNG chunk, eight bytes at a time. Node's own would load zlib and streams into every short process.

const POLYNOMIAL: u32 = 0xedb88320;
const TABLE_BYTES: usize = 4 * 256;

/** The remainder of each byte, when it has from no zero bytes after it up to seven. */
const REMAINDERS = memory.data(8 * <i32>TABLE_BYTES, 4);

for (let byte: u32 = 0; byte < 256; byte++) {
  let remainder = byte;
  for (let zeros: usize = 0; zeros < 8; zeros++) {
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ ((remainder & 1) * POLYNOMIAL);
    store<u32>(REMAINDERS + zeros * TABLE_BYTES + 4 * byte, remainder);
  }
}

/** @outOfLine */
export function crc32(start: usize, end: usize): u32 {
  let crc = u32.MAX_VALUE;
  let at = start;
  for (; at + 8 <= end; at += 8) crc = remainderOfWord(load<u32>(at, 4), 0) ^ remainderOfWord(crc ^ load<u32>(at), 4);
  for (; at < end; at++) crc = remainderOf(crc ^ load<u8>(at), 0) ^ (crc >>> 8);
  return ~crc;
}

function remainderOfWord(word: u32, zeros: usize): u32 {
  const first = remainderOf(word, zeros + 3) ^ remainderOf(word >>> 8, zeros + 2);
  return first ^ (remainderOf(word >>> 16, zeros + 1) ^ remainderOf(word >>> 24, zeros));
}

/** Of a word's lowest byte. */
function remainderOf(word: u32, zeros: usize): u32 {
  return load<u32>(REMAINDERS + zeros * TABLE_BYTES + 4 * (word & 0xff));
}
