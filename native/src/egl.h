// What the parts of EGL share. There is one display, and its objects live here while their pixels live in the renderer.
#pragma once

#include <EGL/egl.h>

#include "call.h"

typedef struct {
  EGLint red, green, blue, alpha, luminance, bits;
  /// As it is by default, in linear light, premultiplied, and both. Where there is no such variant, the default.
  VGImageFormat formats[4];
} Config;

enum { LINEAR_VARIANT = 1, PREMULTIPLIED_VARIANT = 2 };

typedef struct Surface {
  struct Surface *next;
  const Config *config;
  VGImageFormat format;
  int variant;
  EGLint width, height, swap_behaviour, swap_interval, wants_largest;
  /// A VGSurfaceQVG or a VGImage. VG_INVALID_HANDLE for a window that draws straight on the screen.
  VGHandle target;
  /// The context that has it current.
  struct Context *context;
  bool is_window, is_image, is_destroyed;
  /// Of a window: where it is shown, and what it held at its last swap.
  DISPMANX_ELEMENT_HANDLE_T element;
  VGImage front;
  bool has_swapped;
} Surface;

typedef struct Context {
  struct Context *next;
  const Config *config;
  /// Its handle is made when it is first current, so that a window can choose the screen's format before then.
  Caller caller;
  /// Not null while it is current on some thread.
  Surface *surface;
  bool is_destroyed;
} Context;

/// Sets the thread's error, and returns whether it is EGL_SUCCESS.
bool report(EGLint error);
/// Each of these reports an error if it returns false or null, and success otherwise.
bool check_display(EGLDisplay display);
const Config *config_of(EGLDisplay display, EGLConfig config);
Surface *surface_of(EGLDisplay display, EGLSurface surface);
bool give(EGLint *to, EGLint value);
/// For when the renderer has not made something.
bool report_failure(void);

EGLint config_id(const Config *config);
bool has_variant(const Config *config, int variant);

extern Surface *surfaces;
extern _Thread_local Context *current;

/// Frees what has been destroyed and is no longer current.
void sweep_surfaces(void);
void destroy_all_contexts(void);
void bind_target(const Context *context, VGHandle target);
/// False for an image that is in use: as a target, a child, a parent, a pattern or a glyph.
bool can_draw_into(VGImage image);
