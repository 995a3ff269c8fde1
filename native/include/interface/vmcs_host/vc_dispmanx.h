/* The Raspberry Pi's display manager, as far as placing EGL windows on the screen needs it. */
#ifndef _VC_DISPMANX_H_
#define _VC_DISPMANX_H_

#include <stdint.h>

/* On the Pi these come with it, and so with EGL/egl.h and bcm_host.h. Programs rely on that. */
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t DISPMANX_DISPLAY_HANDLE_T, DISPMANX_UPDATE_HANDLE_T, DISPMANX_ELEMENT_HANDLE_T;
typedef uint32_t DISPMANX_RESOURCE_HANDLE_T, DISPMANX_PROTECTION_T;
typedef struct DISPMANX_CLAMP_T DISPMANX_CLAMP_T;

#define DISPMANX_NO_HANDLE 0
#define DISPMANX_PROTECTION_NONE 0
#define DISPMANX_ID_MAIN_LCD 0
#define DISPMANX_ID_HDMI 2

/* From the top left corner. A source rectangle is in 16.16 fixed point. */
typedef struct tag_VC_RECT_T {
  int32_t x, y, width, height;
} VC_RECT_T;

typedef enum {
  DISPMANX_NO_ROTATE = 0,
  DISPMANX_ROTATE_90 = 1,
  DISPMANX_ROTATE_180 = 2,
  DISPMANX_ROTATE_270 = 3,
  DISPMANX_FLIP_HRIZ = 1 << 16,
  DISPMANX_FLIP_VERT = 1 << 17
} DISPMANX_TRANSFORM_T;

typedef enum {
  DISPMANX_FLAGS_ALPHA_FROM_SOURCE = 0,
  DISPMANX_FLAGS_ALPHA_FIXED_ALL_PIXELS = 1,
  DISPMANX_FLAGS_ALPHA_PREMULT = 1 << 16,
  DISPMANX_FLAGS_ALPHA_MIX = 1 << 17
} DISPMANX_FLAGS_ALPHA_T;

typedef struct {
  DISPMANX_FLAGS_ALPHA_T flags;
  uint32_t opacity;
  DISPMANX_RESOURCE_HANDLE_T mask;
} VC_DISPMANX_ALPHA_T;

typedef struct {
  int32_t width, height;
  DISPMANX_TRANSFORM_T transform;
  uint32_t input_format, display_num;
} DISPMANX_MODEINFO_T;

#pragma GCC visibility push(default)
int vc_dispmanx_rect_set(VC_RECT_T *rect, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
DISPMANX_DISPLAY_HANDLE_T vc_dispmanx_display_open(uint32_t device);
int vc_dispmanx_display_get_info(DISPMANX_DISPLAY_HANDLE_T display, DISPMANX_MODEINFO_T *info);
int vc_dispmanx_display_close(DISPMANX_DISPLAY_HANDLE_T display);
DISPMANX_UPDATE_HANDLE_T vc_dispmanx_update_start(int32_t priority);
int vc_dispmanx_update_submit_sync(DISPMANX_UPDATE_HANDLE_T update);
DISPMANX_ELEMENT_HANDLE_T vc_dispmanx_element_add(
    DISPMANX_UPDATE_HANDLE_T update, DISPMANX_DISPLAY_HANDLE_T display, int32_t layer, const VC_RECT_T *destination,
    DISPMANX_RESOURCE_HANDLE_T resource, const VC_RECT_T *source, DISPMANX_PROTECTION_T protection,
    VC_DISPMANX_ALPHA_T *alpha, DISPMANX_CLAMP_T *clamp, DISPMANX_TRANSFORM_T transform);
int vc_dispmanx_element_change_attributes(
    DISPMANX_UPDATE_HANDLE_T update, DISPMANX_ELEMENT_HANDLE_T element, uint32_t changes, int32_t layer, uint8_t opacity,
    const VC_RECT_T *destination, const VC_RECT_T *source, DISPMANX_RESOURCE_HANDLE_T mask,
    DISPMANX_TRANSFORM_T transform);
int vc_dispmanx_element_remove(DISPMANX_UPDATE_HANDLE_T update, DISPMANX_ELEMENT_HANDLE_T element);
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif
#endif
