// EGL's display, errors and strings.
#include <dlfcn.h>
#include <string.h>

#include "egl.h"

/// Its address is the display.
static bool is_initialised;
static _Thread_local EGLint last_error = EGL_SUCCESS;

bool report(EGLint error) { return (last_error = error) == EGL_SUCCESS; }

bool report_failure(void) { return report(link_is_up() ? EGL_BAD_ALLOC : EGL_CONTEXT_LOST); }

bool give(EGLint *to, EGLint value) {
  if (to) *to = value;
  return report(to ? EGL_SUCCESS : EGL_BAD_PARAMETER);
}

bool check_display(EGLDisplay display) {
  if (display != &is_initialised) return report(EGL_BAD_DISPLAY);
  return report(is_initialised ? EGL_SUCCESS : EGL_NOT_INITIALIZED);
}

EGLint eglGetError(void) {
  const EGLint error = last_error;
  last_error = EGL_SUCCESS;
  return error;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType native) {
  report(EGL_SUCCESS);
  return &is_initialised;
}

EGLBoolean eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) {
  LOCKED;
  if (display != &is_initialised) return report(EGL_BAD_DISPLAY);
  if (!screen_mode()) return report(EGL_NOT_INITIALIZED);
  is_initialised = true;
  if (major) *major = 1;
  if (minor) *minor = 4;
  return report(EGL_SUCCESS);
}

EGLBoolean eglTerminate(EGLDisplay display) {
  LOCKED;
  if (display != &is_initialised) return report(EGL_BAD_DISPLAY);
  for (Surface *surface = surfaces; surface; surface = surface->next) surface->is_destroyed = true;
  sweep_surfaces();
  destroy_all_contexts();
  link_flush();
  is_initialised = false;
  return report(EGL_SUCCESS);
}

const char *eglQueryString(EGLDisplay display, EGLint name) {
  LOCKED;
  if (!check_display(display)) return NULL;
  switch (name) {
    case EGL_VENDOR: return "QueenVG";
    case EGL_VERSION: return "1.4 QueenVG";
    case EGL_CLIENT_APIS: return "OpenVG";
    case EGL_EXTENSIONS: return "";
    default: report(EGL_BAD_PARAMETER); return NULL;
  }
}

EGLBoolean eglBindAPI(EGLenum api) { return report(api == EGL_OPENVG_API ? EGL_SUCCESS : EGL_BAD_PARAMETER); }

EGLenum eglQueryAPI(void) { return EGL_OPENVG_API; }

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
  if (!name || (strncmp(name, "vg", 2) != 0 && strncmp(name, "egl", 3) != 0)) return NULL;
  return (__eglMustCastToProperFunctionPointerType)dlsym(RTLD_DEFAULT, name);
}
