// The implementation's limits, as the MAX_* parameters report them.

export const MAX_SCISSOR_RECTS = 256;
export const MAX_DASH_COUNT = 1024;
export const MAX_COLOR_RAMP_STOPS = 1024;

/** No parameter reports this one. A path of so many cubics takes 210 MB. */
export const MAX_PATH_SEGMENTS = 2 ** 23;

export const MAX_KERNEL_SIZE = 32;
export const MAX_SEPARABLE_KERNEL_SIZE = 256;
export const MAX_GAUSSIAN_STD_DEVIATION = 1024;

/** The largest image, at four bytes a pixel, has a size that a VGint can hold. */
export const MAX_IMAGE_SIDE = 16_384;
export const MAX_IMAGE_PIXELS = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE;
export const MAX_IMAGE_BYTES = 4 * MAX_IMAGE_PIXELS;
