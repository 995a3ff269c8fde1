// zlib's checksum (RFC 1950): the sum of the bytes, and the sum of all its partial sums.

const MODULUS: u64 = 65521;
/** Sixteen vectors, whose partial sums add up to less than 2^16 in each column. */
const STEP_BYTES: usize = 256;

/** @outOfLine */
export function adler32(checksum: u32, start: usize, end: usize): u32 {
  let sum = <u64>(checksum & 0xffff);
  let sumOfSums = <u64>(checksum >>> 16);
  let at = start;
  while (end - at >= STEP_BYTES) {
    let evens = i16x8.splat(0);
    let odds = evens;
    let evenSums = evens;
    let oddSums = evens;
    const stepEnd = at + STEP_BYTES;
    do {
      const bytes = v128.load(at);
      evens = i16x8.add(evens, v128.and(bytes, i16x8.splat(0xff)));
      odds = i16x8.add(odds, i16x8.shr_u(bytes, 8));
      evenSums = i16x8.add(evenSums, evens);
      oddSums = i16x8.add(oddSums, odds);
      at += 16;
    } while (at < stepEnd);
    // So far every byte has counted as if it were the first of its vector.
    const asFirst = i32x4.add(i32x4.extadd_pairwise_i16x8_u(evenSums), i32x4.extadd_pairwise_i16x8_u(oddSums));
    const excess = i32x4.add(
      i32x4.dot_i16x8_s(evens, i16x8(0, 2, 4, 6, 8, 10, 12, 14)),
      i32x4.dot_i16x8_s(odds, i16x8(1, 3, 5, 7, 9, 11, 13, 15)),
    );
    sumOfSums += STEP_BYTES * sum + total(i32x4.sub(i32x4.shl(asFirst, 4), excess));
    sum = (sum + total(i32x4.extadd_pairwise_i16x8_u(i16x8.add(evens, odds)))) % MODULUS;
  }
  for (; at < end; at++) {
    sum += load<u8>(at);
    sumOfSums += sum;
  }
  return <u32>(((sumOfSums % MODULUS) << 16) | (sum % MODULUS));
}

function total(lanes: v128): u32 {
  const pairs = i32x4.add(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
