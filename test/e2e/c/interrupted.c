// A call meets memory that it cannot read, so the signal comes when it is half written. The handler draws and tears down.
#include <signal.h>
#include <sys/mman.h>

#include "check.h"

static EGLSurface window;

static void tidy(int signal) {
  clear_to(0, 0, 1, 1);
  CHECK(pixel_at(0, 0) == 0x0000ffff && eglSwapBuffers(display, window));
  exit(finish());
}

int main(int argc, char **argv) {
  VGfloat *forbidden = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  signal(SIGSEGV, tidy);
  start();
  enter(window = eglCreateWindowSurface(display, config, NULL, NULL), EGL_NO_CONTEXT);
  clear_to(1, 0, 0, 1);
  if (strcmp(argv[1], "query") == 0) vgGetMatrix(forbidden);
  else vgLoadMatrix(forbidden);
  return 1;
}
