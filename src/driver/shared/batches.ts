/** The most that a batch makes, unless one draw alone makes more. */
export const MAX_BINNED_EDGES = 1 << 21;
