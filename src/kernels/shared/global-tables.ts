// Where the kernels' tables lie in the GMB. They follow the constants, and a fixed address needs no bounds check.

/** One set for 8 samples, and then one for 16. */
export const MASK_TABLES = 0x10000;
export const MASK_SET_BYTES = 257 * 32;
export const ROW_MASKS = MASK_TABLES + 2 * MASK_SET_BYTES;
const MASK_TABLES_END = ROW_MASKS + 129 * 16;

export const CUBIC_WEIGHTS = MASK_TABLES_END;
