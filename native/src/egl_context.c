// EGL's contexts, and which is current on each thread.
#include <stdlib.h>

#include "egl.h"

_Thread_local Context *current;
static Context *contexts;

static Context *context_of(EGLDisplay display, EGLContext handle) {
  if (!check_display(display)) return NULL;
  for (Context *context = contexts; context; context = context->next) {
    if (context == handle && !context->is_destroyed) return context;
  }
  report(EGL_BAD_CONTEXT);
  return NULL;
}

static bool has_members(Group group) {
  for (const Context *context = contexts; context; context = context->next) {
    if (context->caller.group == group) return true;
  }
  return false;
}

/// The last context of a group takes the group's objects with it.
static void sweep_contexts(void) {
  AS_LIBRARY;
  for (Context **place = &contexts, *context; (context = *place);) {
    if (!context->is_destroyed || context->surface) {
      place = &context->next;
      continue;
    }
    *place = context->next;
    if (context->caller.context) vgDestroyContextQVG(context->caller.context);
    if (!has_members(context->caller.group)) each_object_of(context->caller.group, destroy_object);
    free(context);
  }
}

void destroy_all_contexts(void) {
  for (Context *context = contexts; context; context = context->next) context->is_destroyed = true;
  sweep_contexts();
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config_handle, EGLContext share, const EGLint *attributes) {
  static Group newest_group = LIBRARY_GROUP;
  LOCKED;
  const Config *config = config_of(display, config_handle);
  const Context *sharer = config && share ? context_of(display, share) : NULL;
  if (!config || (share && !sharer)) return EGL_NO_CONTEXT;
  if (!report(attributes && *attributes != EGL_NONE ? EGL_BAD_ATTRIBUTE : EGL_SUCCESS)) return EGL_NO_CONTEXT;
  Context *context = malloc(sizeof *context);
  if (!report(context ? EGL_SUCCESS : EGL_BAD_ALLOC)) return EGL_NO_CONTEXT;
  *context = (Context){.next = contexts, .config = config, .caller.group = sharer ? sharer->caller.group : ++newest_group};
  return contexts = context;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext handle) {
  LOCKED;
  Context *context = context_of(display, handle);
  if (!context) return EGL_FALSE;
  context->is_destroyed = true;
  sweep_contexts();
  return EGL_TRUE;
}

EGLBoolean eglQueryContext(EGLDisplay display, EGLContext handle, EGLint name, EGLint *value) {
  LOCKED;
  const Context *context = context_of(display, handle);
  if (!context) return EGL_FALSE;
  switch (name) {
    case EGL_CONFIG_ID: return give(value, config_id(context->config));
    case EGL_CONTEXT_CLIENT_TYPE: return give(value, EGL_OPENVG_API);
    case EGL_CONTEXT_CLIENT_VERSION: return give(value, 1);
    case EGL_RENDER_BUFFER: return give(value, context->surface ? EGL_BACK_BUFFER : EGL_NONE);
    default: return report(EGL_BAD_ATTRIBUTE);
  }
}

void bind_target(const Context *context, VGHandle target) {
  AS_LIBRARY;
  caller = &(Caller){context->caller.context, LIBRARY_GROUP};
  vgSetTargetQVG(target);
}

/// With nulls, it leaves the thread without a context.
static void make_current(Context *context, Surface *surface) {
  if (current) {
    bind_target(current, VG_INVALID_HANDLE);
    current->surface->context = NULL;
    current->surface = NULL;
  }
  current = context;
  caller = context ? &context->caller : NULL;
  if (context) {
    context->surface = surface;
    surface->context = context;
    bind_target(context, surface->target);
  }
  sweep_surfaces();
  sweep_contexts();
}

static bool realise(Context *context) {
  AS_LIBRARY;
  if (!context->caller.context) context->caller.context = vgCreateContextQVG();
  return context->caller.context && link_is_up();
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext handle) {
  LOCKED;
  if (!draw && !read && !handle) {
    return display == eglGetDisplay(EGL_DEFAULT_DISPLAY) ? eglReleaseThread() : report(EGL_BAD_DISPLAY);
  }
  if (!check_display(display)) return EGL_FALSE;
  if (!draw || !handle || draw != read) return report(EGL_BAD_MATCH);
  Context *context = context_of(display, handle);
  Surface *surface = context ? surface_of(display, draw) : NULL;
  if (!surface) return EGL_FALSE;
  const bool is_taken = (context->surface && context != current) || (surface->context && surface->context != current);
  if (is_taken || (!surface->context && surface->is_image && !can_draw_into(surface->target))) {
    return report(EGL_BAD_ACCESS);
  }
  if (!realise(context)) return report_failure();
  make_current(context, surface);
  return EGL_TRUE;
}

EGLBoolean eglReleaseThread(void) {
  LOCKED;
  make_current(NULL, NULL);
  return report(EGL_SUCCESS);
}

EGLContext eglGetCurrentContext(void) { return current; }

EGLSurface eglGetCurrentSurface(EGLint which) {
  const bool is_known = report(which == EGL_DRAW || which == EGL_READ ? EGL_SUCCESS : EGL_BAD_PARAMETER);
  return is_known && current ? current->surface : EGL_NO_SURFACE;
}

EGLDisplay eglGetCurrentDisplay(void) { return current ? eglGetDisplay(EGL_DEFAULT_DISPLAY) : EGL_NO_DISPLAY; }

EGLBoolean eglWaitClient(void) {
  vgFinish();
  return report(EGL_SUCCESS);
}

// Only OpenVG draws on these surfaces, so these two have nothing to wait for.
EGLBoolean eglWaitGL(void) { return report(EGL_SUCCESS); }

EGLBoolean eglWaitNative(EGLint engine) {
  return report(engine == EGL_CORE_NATIVE_ENGINE ? EGL_SUCCESS : EGL_BAD_PARAMETER);
}
