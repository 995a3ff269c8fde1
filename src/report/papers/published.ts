/** The figures that the papers give. Nothing but the comparison reads them. */

/** K.-Y. Lee, J.-I. Park and C.-H. Lee, "Implementation of OpenVG Accelerator based on Multi-Core GP-GPU", 2011. */
export const ACCELERATOR = {
  fps: 2.14,
  gainPercent: { dualPhase: 2.7, prefetch: 3.2, batching: 8.3, all: 14.2 },
  /** Their baseline draws 48 scanlines at once, though the board has 7 cores. */
  baselineCores: 4,
} as const;

/** J.-S. Park and S.-D. Kim, "Design of Parallel Rasterizer for effective LFB memory". */
export const LOCAL_FRAME_BUFFERS = { renderers: 16, bytes: 10 * 1024, busBytes: 32 } as const;
