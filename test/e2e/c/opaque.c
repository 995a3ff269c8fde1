// Two frames of a translucent blue window that fills the screen: with its alpha ignored, and then faded.
#include "check.h"

int main(void) {
  start();
  const DISPMANX_UPDATE_HANDLE_T update = vc_dispmanx_update_start(0);
  VC_DISPMANX_ALPHA_T fixed = {DISPMANX_FLAGS_ALPHA_FIXED_ALL_PIXELS, 255, 0};
  EGL_DISPMANX_WINDOW_T native = {
      vc_dispmanx_element_add(update, vc_dispmanx_display_open(0), 0, NULL, 0, NULL, 0, &fixed, NULL, 0), 1, 1};
  const EGLSurface window = eglCreateWindowSurface(display, config, &native, NULL);
  enter(window, EGL_NO_CONTEXT);
  clear_to(0, 0, 1, 0.4);
  CHECK(eglSwapBuffers(display, window) && pixel_at(0, 0) == 0x0000ff66);

  vc_dispmanx_element_change_attributes(update, native.element, 1 << 1, 0, 51, NULL, NULL, 0, 0);
  vc_dispmanx_update_submit_sync(update);
  CHECK(pixel_at(0, 0) == 0x0000ff66);
  return finish();
}
