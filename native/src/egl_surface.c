// EGL's surfaces: windows, pbuffers, and pbuffers that are OpenVG images.
#include <stdlib.h>

#include "screen.h"

Surface *surfaces;

Surface *surface_of(EGLDisplay display, EGLSurface handle) {
  if (!check_display(display)) return NULL;
  for (Surface *surface = surfaces; surface; surface = surface->next) {
    if (surface == handle && !surface->is_destroyed) return surface;
  }
  report(EGL_BAD_SURFACE);
  return NULL;
}

static void release_target(const Surface *surface) {
  AS_LIBRARY;
  Object *object = find_object(surface->target);
  if (surface->front) vgDestroyImage(surface->front);
  if (!object) return;
  object->is_pbuffer = false;
  if (object->group == LIBRARY_GROUP) destroy_object(object);
}

void sweep_surfaces(void) {
  for (Surface **place = &surfaces, *surface; (surface = *place);) {
    if (!surface->is_destroyed || surface->context) {
      place = &surface->next;
      continue;
    }
    *place = surface->next;
    release_target(surface);
    free(surface);
  }
}

static EGLint choose_variant(Surface *surface, int variant, EGLint value, EGLint without, EGLint with) {
  if (value != with) return value == without ? EGL_SUCCESS : EGL_BAD_ATTRIBUTE;
  surface->variant |= variant;
  return has_variant(surface->config, variant) ? EGL_SUCCESS : EGL_BAD_MATCH;
}

static EGLint apply_attribute(Surface *surface, EGLint name, EGLint value) {
  const bool is_sized = !surface->is_window && !surface->is_image;
  switch (name) {
    case EGL_VG_COLORSPACE:
      return choose_variant(surface, LINEAR_VARIANT, value, EGL_VG_COLORSPACE_sRGB, EGL_VG_COLORSPACE_LINEAR);
    case EGL_VG_ALPHA_FORMAT:
      return choose_variant(surface, PREMULTIPLIED_VARIANT, value, EGL_VG_ALPHA_FORMAT_NONPRE, EGL_VG_ALPHA_FORMAT_PRE);
    case EGL_WIDTH:
    case EGL_HEIGHT:
      *(name == EGL_WIDTH ? &surface->width : &surface->height) = value;
      return !is_sized ? EGL_BAD_ATTRIBUTE : value < 0 ? EGL_BAD_PARAMETER : EGL_SUCCESS;
    case EGL_LARGEST_PBUFFER:
      surface->wants_largest = value;
      return is_sized ? EGL_SUCCESS : EGL_BAD_ATTRIBUTE;
    // Hints, and what only OpenGL ES would use.
    case EGL_RENDER_BUFFER:
    case EGL_TEXTURE_FORMAT:
    case EGL_TEXTURE_TARGET:
    case EGL_MIPMAP_TEXTURE: return EGL_SUCCESS;
    default: return EGL_BAD_ATTRIBUTE;
  }
}

static bool describe(Surface *surface, EGLDisplay display, EGLConfig config, const EGLint *attributes) {
  if (!(surface->config = config_of(display, config))) return false;
  for (const EGLint *pair = attributes; pair && *pair != EGL_NONE; pair += 2) {
    if (!report(apply_attribute(surface, pair[0], pair[1]))) return false;
  }
  surface->format = surface->config->formats[surface->variant];
  surface->swap_behaviour = EGL_BUFFER_PRESERVED;
  surface->swap_interval = 1;
  return true;
}

/// EGL allows a pbuffer to be empty, and the renderer does not.
bool allocate_target(Surface *surface) {
  AS_LIBRARY;
  const VGint width = surface->width ? surface->width : 1, height = surface->height ? surface->height : 1;
  surface->target = vgCreateSurfaceQVG(surface->format, width, height, VG_TRUE);
  return surface->target || report_failure();
}

static EGLSurface keep(const Surface *described) {
  Surface *surface = malloc(sizeof *surface);
  if (!report(surface ? EGL_SUCCESS : EGL_BAD_ALLOC)) {
    release_target(described);
    return EGL_NO_SURFACE;
  }
  *surface = *described;
  surface->next = surfaces;
  return surfaces = surface;
}

static bool attach_window(Surface *surface, const EGL_DISPMANX_WINDOW_T *window) {
  surface->element = window ? window->element : DISPMANX_NO_HANDLE;
  surface->width = window ? window->width : screen_mode()->width;
  surface->height = window ? window->height : screen_mode()->height;
  if (surface->width <= 0 || surface->height <= 0 || !find_element(surface->element)) {
    return report(EGL_BAD_NATIVE_WINDOW);
  }
  return claim_screen(surface) || allocate_target(surface);
}

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType window,
                                  const EGLint *attributes) {
  LOCKED;
  Surface surface = {.is_window = true};
  return describe(&surface, display, config, attributes) && attach_window(&surface, window) ? keep(&surface) : NULL;
}

EGLSurface eglCreatePbufferSurface(EGLDisplay display, EGLConfig config, const EGLint *attributes) {
  LOCKED;
  Surface surface = {0};
  if (!describe(&surface, display, config, attributes)) return EGL_NO_SURFACE;
  if (surface.wants_largest && surface.width > MAX_SURFACE_SIDE) surface.width = MAX_SURFACE_SIDE;
  if (surface.wants_largest && surface.height > MAX_SURFACE_SIDE) surface.height = MAX_SURFACE_SIDE;
  return allocate_target(&surface) ? keep(&surface) : EGL_NO_SURFACE;
}

bool can_draw_into(VGImage image) {
  AS_LIBRARY;
  vgGetError();
  vgSetTargetQVG(image);
  vgSetTargetQVG(VG_INVALID_HANDLE);
  return vgGetError() == VG_NO_ERROR;
}

static bool attach_image(Surface *surface, VGImage image) {
  static const int CHANNEL_ORDER_BITS = 0xc0;
  if (!current) return report(EGL_BAD_ACCESS);
  Object *object = own_object(image, ID_vgDestroyImage);
  if (!object) return report(EGL_BAD_PARAMETER);
  if (object->is_pbuffer || !can_draw_into(image)) return report(EGL_BAD_ACCESS);

  AS_LIBRARY;
  surface->target = image;
  surface->format = vgGetParameteri(image, VG_IMAGE_FORMAT) & ~CHANNEL_ORDER_BITS;
  surface->width = vgGetParameteri(image, VG_IMAGE_WIDTH);
  surface->height = vgGetParameteri(image, VG_IMAGE_HEIGHT);
  for (surface->variant = 0; surface->variant < (int)LENGTH(surface->config->formats); surface->variant++) {
    if (surface->config->formats[surface->variant] == surface->format) return object->is_pbuffer = true;
  }
  return report(EGL_BAD_MATCH);
}

EGLSurface eglCreatePbufferFromClientBuffer(EGLDisplay display, EGLenum type, EGLClientBuffer buffer, EGLConfig config,
                                            const EGLint *attributes) {
  LOCKED;
  Surface surface = {.is_image = true};
  if (!describe(&surface, display, config, attributes)) return EGL_NO_SURFACE;
  if (!report(type == EGL_OPENVG_IMAGE ? EGL_SUCCESS : EGL_BAD_PARAMETER)) return EGL_NO_SURFACE;
  return attach_image(&surface, (VGImage)(uintptr_t)buffer) ? keep(&surface) : EGL_NO_SURFACE;
}

/// No configuration has EGL_PIXMAP_BIT.
EGLSurface eglCreatePixmapSurface(EGLDisplay display, EGLConfig config, EGLNativePixmapType pixmap,
                                  const EGLint *attributes) {
  LOCKED;
  if (config_of(display, config)) report(EGL_BAD_MATCH);
  return EGL_NO_SURFACE;
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface handle) {
  LOCKED;
  Surface *surface = surface_of(display, handle);
  if (!surface) return EGL_FALSE;
  surface->is_destroyed = true;
  sweep_surfaces();
  return EGL_TRUE;
}

EGLBoolean eglQuerySurface(EGLDisplay display, EGLSurface handle, EGLint name, EGLint *value) {
  LOCKED;
  const Surface *surface = surface_of(display, handle);
  if (!surface) return EGL_FALSE;
  const bool is_linear = surface->variant & LINEAR_VARIANT, is_premultiplied = surface->variant & PREMULTIPLIED_VARIANT;
  switch (name) {
    case EGL_CONFIG_ID: return give(value, config_id(surface->config));
    case EGL_WIDTH: return give(value, surface->width);
    case EGL_HEIGHT: return give(value, surface->height);
    case EGL_LARGEST_PBUFFER: return give(value, surface->wants_largest);
    case EGL_SWAP_BEHAVIOR: return give(value, surface->swap_behaviour);
    case EGL_VG_COLORSPACE: return give(value, is_linear ? EGL_VG_COLORSPACE_LINEAR : EGL_VG_COLORSPACE_sRGB);
    case EGL_VG_ALPHA_FORMAT: return give(value, is_premultiplied ? EGL_VG_ALPHA_FORMAT_PRE : EGL_VG_ALPHA_FORMAT_NONPRE);
    case EGL_RENDER_BUFFER: return give(value, EGL_BACK_BUFFER);
    case EGL_MULTISAMPLE_RESOLVE: return give(value, EGL_MULTISAMPLE_RESOLVE_DEFAULT);
    case EGL_HORIZONTAL_RESOLUTION:
    case EGL_VERTICAL_RESOLUTION: return give(value, EGL_UNKNOWN);
    case EGL_PIXEL_ASPECT_RATIO: return give(value, surface->is_window ? EGL_DISPLAY_SCALING : EGL_UNKNOWN);
    case EGL_TEXTURE_FORMAT:
    case EGL_TEXTURE_TARGET: return give(value, EGL_NO_TEXTURE);
    case EGL_MIPMAP_TEXTURE:
    case EGL_MIPMAP_LEVEL: return give(value, 0);
    default: return report(EGL_BAD_ATTRIBUTE);
  }
}

/// A swap keeps the pixels either way.
EGLBoolean eglSurfaceAttrib(EGLDisplay display, EGLSurface handle, EGLint name, EGLint value) {
  LOCKED;
  Surface *surface = surface_of(display, handle);
  if (!surface) return EGL_FALSE;
  if (name == EGL_MULTISAMPLE_RESOLVE) return report(value == EGL_MULTISAMPLE_RESOLVE_DEFAULT ? EGL_SUCCESS : EGL_BAD_MATCH);
  if (name != EGL_SWAP_BEHAVIOR) return report(EGL_BAD_ATTRIBUTE);
  if (value != EGL_BUFFER_PRESERVED && value != EGL_BUFFER_DESTROYED) return report(EGL_BAD_PARAMETER);
  surface->swap_behaviour = value;
  return EGL_TRUE;
}

EGLBoolean eglSwapInterval(EGLDisplay display, EGLint interval) {
  LOCKED;
  if (!check_display(display)) return EGL_FALSE;
  if (!current) return report(EGL_BAD_CONTEXT);
  current->surface->swap_interval = interval > 0 ? interval : 0;
  return EGL_TRUE;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface handle) {
  EGLint interval;
  bool is_shown;
  {
    LOCKED;
    Surface *surface = surface_of(display, handle);
    if (!surface) return EGL_FALSE;
    if (!current || current->surface != surface) return report(EGL_BAD_SURFACE);
    if (surface->is_window) swap_window(surface);
    is_shown = report(link_is_up() ? EGL_SUCCESS : EGL_CONTEXT_LOST);
    interval = surface->is_window ? surface->swap_interval : 0;
  }
  // Without the lock, so that other threads go on drawing.
  await_refreshes(interval);
  return is_shown;
}
