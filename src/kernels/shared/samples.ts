// The n-queens sample patterns. Each digit is the column of one sample row, in eighths of a pixel, bottom row last.

/** The reference implementation's eight samples. */
export const QUEENS_8 = 0x46152073;

/** Sixteen samples are two halves of eight: the lower moved left by 1/32 of a pixel, and the upper right. */
export const QUEENS_16_LOWER = 0x31750246;
export const QUEENS_16_UPPER = 0x13572064;
