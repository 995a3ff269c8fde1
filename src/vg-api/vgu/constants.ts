// The names and values of the utility library, by C type and without the `VGU_` prefix.

export const VGU_ENUMERATIONS = {
  VGUErrorCode: {
    NO_ERROR: 0,
    BAD_HANDLE_ERROR: 0xf000,
    ILLEGAL_ARGUMENT_ERROR: 0xf001,
    OUT_OF_MEMORY_ERROR: 0xf002,
    PATH_CAPABILITY_ERROR: 0xf003,
    BAD_WARP_ERROR: 0xf004,
  },
  VGUArcType: {
    ARC_OPEN: 0xf100,
    ARC_CHORD: 0xf101,
    ARC_PIE: 0xf102,
  },
} as const;

type ValueOf<Enumeration> = Enumeration[keyof Enumeration];

export type VGUErrorCode = ValueOf<typeof VGU_ENUMERATIONS.VGUErrorCode>;
export type VGUArcType = ValueOf<typeof VGU_ENUMERATIONS.VGUArcType>;

/** Every VGU constant, under its C name without `VGU_`. */
export const VGU = Object.freeze({ ...VGU_ENUMERATIONS.VGUErrorCode, ...VGU_ENUMERATIONS.VGUArcType });
