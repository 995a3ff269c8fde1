// Portable EGL: a second thread, with a context that shares objects, draws into an image that the window then stamps.
#include <EGL/egl.h>
#include <VG/openvg.h>
#include <VG/vgu.h>
#include <pthread.h>
#include <stdlib.h>

enum { SIDE = 64 };

static EGLDisplay display;
static EGLConfig config;
static EGLContext main_context;

static void *draw_stamp(void *surface) {
  const EGLContext context = eglCreateContext(display, config, main_context, NULL);
  eglMakeCurrent(display, surface, surface, context);
  const VGPaint glow = vgCreatePaint();
  vgSetParameteri(glow, VG_PAINT_TYPE, VG_PAINT_TYPE_RADIAL_GRADIENT);
  vgSetParameterfv(glow, VG_PAINT_RADIAL_GRADIENT, 5, (VGfloat[]){32, 32, 22, 42, 30});
  vgSetParameterfv(glow, VG_PAINT_COLOR_RAMP_STOPS, 10, (VGfloat[]){0, 1, 1, 0.6f, 1, 1, 0.9f, 0.3f, 0, 1});
  vgSetPaint(glow, VG_FILL_PATH);
  const VGPath ball = vgCreatePath(VG_PATH_FORMAT_STANDARD, VG_PATH_DATATYPE_F, 1, 0, 0, 0, VG_PATH_CAPABILITY_ALL);
  vguEllipse(ball, 32, 32, 60, 60);
  vgDrawPath(ball, VG_FILL_PATH);
  eglReleaseThread();
  eglDestroyContext(display, context);
  return NULL;
}

int main(void) {
  EGLint count, width, height;
  display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  if (!eglInitialize(display, NULL, NULL)) return EXIT_FAILURE;
  eglBindAPI(EGL_OPENVG_API);
  eglChooseConfig(display, (EGLint[]){EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_NONE}, &config, 1, &count);
  const EGLSurface window = eglCreateWindowSurface(display, config, NULL, NULL);
  main_context = eglCreateContext(display, config, EGL_NO_CONTEXT, NULL);
  if (!eglMakeCurrent(display, window, window, main_context)) return EXIT_FAILURE;
  eglQuerySurface(display, window, EGL_WIDTH, &width);
  eglQuerySurface(display, window, EGL_HEIGHT, &height);

  const VGImage stamp = vgCreateImage(VG_sRGBA_8888, SIDE, SIDE, VG_IMAGE_QUALITY_FASTER);
  const EGLClientBuffer buffer = (EGLClientBuffer)(uintptr_t)stamp;
  pthread_t artist;
  pthread_create(&artist, NULL, draw_stamp, eglCreatePbufferFromClientBuffer(display, EGL_OPENVG_IMAGE, buffer, config, NULL));
  pthread_join(artist, NULL);

  vgSetfv(VG_CLEAR_COLOR, 4, (VGfloat[]){0, 0, 0.4f, 1});
  vgClear(0, 0, width, height);
  vgSeti(VG_MATRIX_MODE, VG_MATRIX_IMAGE_USER_TO_SURFACE);
  for (int y = 0; y < height; y += SIDE) {
    for (int x = 0; x < width; x += SIDE) {
      vgLoadIdentity();
      vgTranslate(x, y);
      vgDrawImage(stamp);
    }
  }
  const int is_well = vgGetError() == VG_NO_ERROR && eglSwapBuffers(display, window);
  eglReleaseThread();
  eglTerminate(display);
  return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
