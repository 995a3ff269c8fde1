// Swaps until SIGTERM, and then tears down from the handler, as many Raspberry Pi programs do.
#include <signal.h>

#include "check.h"

static EGLSurface window;

static void tidy(int signal) {
  CHECK(eglSwapBuffers(display, window) && finish() == 0);
  puts("tidied");
  exit(0);
}

int main(void) {
  signal(SIGTERM, tidy);
  start();
  enter(window = eglCreateWindowSurface(display, config, NULL, NULL), EGL_NO_CONTEXT);
  while (eglSwapBuffers(display, window)) usleep(20000);
  return 1;
}
