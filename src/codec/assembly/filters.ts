// RGBA in, the rows of a PNG file before compression out: each behind the byte that names its filter.

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

/**
 * With `fromAbove`, a row is written as its difference from the one before it in memory. Returns the end of the rows.
 * @outOfLine
 */
export function filterRows(pixels: usize, rowBytes: usize, rowCount: usize, fromAbove: bool, rows: usize): usize {
  let row = rows;
  for (let y: usize = 0; y < rowCount; y++) {
    const source = pixels + y * rowBytes;
    store<u8>(row++, fromAbove ? FILTER_UP : FILTER_NONE);
    if (fromAbove) subtract(row, source, source - rowBytes, rowBytes);
    else memory.copy(row, source, rowBytes);
    row += rowBytes;
  }
  return row;
}

function subtract(result: usize, row: usize, above: usize, bytes: usize): void {
  let at: usize = 0;
  do {
    v128.store(result + at, i8x16.sub(v128.load(row + at), v128.load(above + at)));
    at += 16;
  } while (at < bytes);
}
