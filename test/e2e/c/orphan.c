// Says when it is drawing, goes on until its renderer dies, and says whether its calls then failed as they should.
#include "check.h"

int main(void) {
  start();
  const EGLSurface window = eglCreateWindowSurface(display, config, NULL, NULL);
  enter(window, EGL_NO_CONTEXT);
  vgFinish();
  puts("drawing");
  fflush(stdout);
  while (eglSwapBuffers(display, window)) clear_to(1, 0, 0, 1);
  CHECK(eglGetError() == EGL_CONTEXT_LOST);
  CHECK(!new_path(VG_PATH_DATATYPE_F) && pixel_at(0, 0) == 0x12345678 && vgGetError() == VG_NO_CONTEXT_ERROR);
  EGL_REFUSES(new_pbuffer(), EGL_CONTEXT_LOST);
  // On the stream that has the library's message, so that the two keep their order.
  fputs("failed cleanly\n", stderr);
  return finish();
}
