// PNG's compressor, for `../png-compressor.ts`. Every buffer that it is given has a vector to spare at its end.
export { adler32 } from './adler';
export { writeBlock } from './block';
export { crc32 } from './crc';
export { filterRows } from './filters';
export { findMatches } from './matches';
