/** Written by scripts/kernels/build-metered.ts. It is built apart from the rest, since only timing needs it. */
declare module '#metered-kernels' {
  /** The `BUILD_ID` of the fast kernels that had the same source. */
  export const TWIN_OF: string;
  export const BINARY_BASE64: string;
}
