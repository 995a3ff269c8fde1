/* The scalar types of OpenVG, and how its functions are declared. */
#ifndef _VGPLATFORM_H
#define _VGPLATFORM_H

#include <stdint.h>

#ifndef VG_API_CALL
#define VG_API_CALL extern __attribute__((visibility("default")))
#endif
#ifndef VGU_API_CALL
#define VGU_API_CALL VG_API_CALL
#endif
#define VG_API_ENTRY
#define VG_API_EXIT
#define VGU_API_ENTRY
#define VGU_API_EXIT

typedef float VGfloat;
typedef int8_t VGbyte;
typedef uint8_t VGubyte;
typedef int16_t VGshort;
typedef int32_t VGint;
typedef uint32_t VGuint;
typedef uint32_t VGbitfield;

#endif
