// Four frames of an 8x8 screen: a window, another above it, that one moved and faded, and the first one's kept pixels.
#include "check.h"

static EGL_DISPMANX_WINDOW_T new_window(int layer, VC_RECT_T place, VC_DISPMANX_ALPHA_T *alpha, int transform) {
  const DISPMANX_ELEMENT_HANDLE_T element = vc_dispmanx_element_add(
      vc_dispmanx_update_start(0), vc_dispmanx_display_open(0), layer, &place, 0, NULL, 0, alpha, NULL, transform);
  return (EGL_DISPMANX_WINDOW_T){element, place.width, place.height};
}

int main(void) {
  start();
  EGL_DISPMANX_WINDOW_T lower = new_window(0, (VC_RECT_T){0, 0, 8, 8}, NULL, DISPMANX_NO_ROTATE);
  const EGLSurface back = eglCreateWindowSurface(display, config, &lower, NULL);
  const EGLContext context = enter(back, EGL_NO_CONTEXT);
  CHECK(eglSurfaceAttrib(display, back, EGL_SWAP_BEHAVIOR, EGL_BUFFER_PRESERVED));
  clear_to(0, 0, 1, 1);
  CHECK(eglSwapBuffers(display, back));

  // Its alpha is ignored, and the quarter turn takes its black lower left pixel to the upper left.
  VC_DISPMANX_ALPHA_T fixed = {DISPMANX_FLAGS_ALPHA_FIXED_ALL_PIXELS, 255, 0};
  EGL_DISPMANX_WINDOW_T upper = new_window(1, (VC_RECT_T){1, 1, 2, 2}, &fixed, DISPMANX_ROTATE_90);
  const EGLSurface front = eglCreateWindowSurface(display, config, &upper, NULL);
  CHECK(eglMakeCurrent(display, front, front, context));
  clear_to(1, 0, 0, 0.5);
  vgWritePixels(&(VGuint){0}, 4, VG_sRGBA_8888, 0, 0, 1, 1);
  CHECK(eglSwapBuffers(display, front));

  const DISPMANX_UPDATE_HANDLE_T update = vc_dispmanx_update_start(0);
  vc_dispmanx_element_change_attributes(update, upper.element, 1 << 1, 0, 51, &(VC_RECT_T){5, 1, 2, 2}, NULL, 0, 0);
  vc_dispmanx_update_submit_sync(update);

  EGL_REFUSES(eglSwapBuffers(display, back), EGL_BAD_SURFACE);
  CHECK(eglDestroySurface(display, front) && eglMakeCurrent(display, back, back, context));
  vgClear(0, 0, 1, 1);
  CHECK(eglSwapBuffers(display, back));
  return finish();
}
