// EGL: configurations, surfaces, sharing, threads and teardown.
#include "check.h"

static EGLint attribute(EGLConfig of, EGLint name) {
  EGLint value;
  CHECK(eglGetConfigAttrib(display, of, name, &value));
  return value;
}

static EGLConfig first_choice(const EGLint *attributes) {
  EGLConfig chosen = NULL;
  CHECK(eglChooseConfig(display, attributes, &chosen, 1, &(EGLint){0}));
  return chosen;
}

static void configurations(void) {
  CHECK(attribute(first_choice(NULL), EGL_BUFFER_SIZE) == 16);
  CHECK(attribute(first_choice(ATTRIBUTES(EGL_RED_SIZE, 5, EGL_SAMPLES, 1)), EGL_BUFFER_SIZE) == 24);
  CHECK(attribute(first_choice(ATTRIBUTES(EGL_LUMINANCE_SIZE, 1)), EGL_LUMINANCE_SIZE) == 8);
  CHECK(!first_choice(ATTRIBUTES(EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT)));
  EGL_REFUSES(eglChooseConfig(display, ATTRIBUTES(1, 1), NULL, 0, &(EGLint){0}), EGL_BAD_ATTRIBUTE);
  EGL_REFUSES(eglGetConfigs(display, NULL, 0, NULL), EGL_BAD_PARAMETER);
  EGL_REFUSES(eglCreateContext(display, NULL, EGL_NO_CONTEXT, NULL), EGL_BAD_CONFIG);
  EGL_REFUSES(eglBindAPI(EGL_OPENGL_ES_API), EGL_BAD_PARAMETER);
  EGL_REFUSES(eglCreatePbufferSurface(display, config, ATTRIBUTES(EGL_WIDTH, 1 << 20)), EGL_BAD_ALLOC);
}

static EGLSurface surface_on(VGImage image, EGLConfig with) {
  return eglCreatePbufferFromClientBuffer(display, EGL_OPENVG_IMAGE, (EGLClientBuffer)(uintptr_t)image, with, NULL);
}

static void every_format_has_one_configuration(void) {
  EGLConfig all[32];
  EGLint count;
  CHECK(eglGetConfigs(display, all, 32, &count));
  for (VGImageFormat format = VG_sRGBX_8888; format <= VG_A_4; format++) {
    const VGImage image = vgCreateImage(format, 2, 2, VG_IMAGE_QUALITY_FASTER);
    int fits = 0;
    for (int i = 0; i < count; i++) fits += eglDestroySurface(display, surface_on(image, all[i]));
    CHECK(fits == 1);
  }
}

static void images(EGLSurface home, EGLContext context) {
  const VGImage image = vgCreateImage(VG_sARGB_8888_PRE, 4, 4, VG_IMAGE_QUALITY_FASTER);
  const VGImage child = vgChildImage(image, 0, 0, 1, 1);
  EGL_REFUSES(surface_on(image, config), EGL_BAD_ACCESS);
  vgDestroyImage(child);
  const EGLSurface surface = surface_on(image, config);
  EGL_REFUSES(surface_on(image, config), EGL_BAD_ACCESS);
  CHECK(eglMakeCurrent(display, surface, surface, context));
  clear_to(0, 1, 0, 1);
  VG_GIVES(vgClearImage(image, 0, 0, 1, 1), VG_IMAGE_IN_USE_ERROR);
  CHECK(eglMakeCurrent(display, home, home, context));
  vgSetPixels(0, 0, image, 0, 0, 4, 4);
  CHECK(pixel_at(1, 1) == 0x00ff00ff);

  vgDestroyImage(image);
  VG_GIVES(vgDrawImage(image), VG_BAD_HANDLE_ERROR);
  CHECK(eglMakeCurrent(display, surface, surface, context) && pixel_at(1, 1) == 0x00ff00ff);
  CHECK(eglDestroySurface(display, surface) && eglMakeCurrent(display, home, home, context));
}

static void *draw_alone(void *main_context) {
  static _Atomic int threads;
  const int number = threads++;
  const EGLSurface surface = new_pbuffer();
  CHECK(eglGetCurrentContext() == EGL_NO_CONTEXT && vgGetError() == VG_NO_CONTEXT_ERROR);
  EGL_REFUSES(eglMakeCurrent(display, surface, surface, main_context), EGL_BAD_ACCESS);
  enter(surface, main_context);
  for (int i = 0; i < 50; i++) {
    clear_to(number / 255.0f, i / 255.0f, 0, 1);
    CHECK(pixel_at(0, 0) == (VGuint)(number << 24 | i << 16 | 0xff));
  }
  CHECK(eglReleaseThread());
  return NULL;
}

static void sharing(EGLSurface home, EGLContext context) {
  const VGPaint paint = vgCreatePaint();
  vgSetColor(paint, 0x11223344);
  vgSetf(VG_STROKE_LINE_WIDTH, 5);
  vgSeti(0, 0);
  enter(home, context);
  CHECK(vgGetColor(paint) == 0x11223344 && vgGetf(VG_STROKE_LINE_WIDTH) == 1 && vgGetError() == VG_NO_ERROR);
  enter(home, EGL_NO_CONTEXT);
  VG_GIVES(vgGetColor(paint), VG_BAD_HANDLE_ERROR);
  CHECK(eglMakeCurrent(display, home, home, context) && vgGetError() == VG_ILLEGAL_ARGUMENT_ERROR);

  pthread_t threads[3];
  for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, draw_alone, context);
  for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
}

int main(void) {
  EGL_REFUSES(eglQueryString(eglGetDisplay(EGL_DEFAULT_DISPLAY), EGL_VENDOR), EGL_NOT_INITIALIZED);
  EGL_REFUSES(eglInitialize(EGL_NO_DISPLAY, NULL, NULL), EGL_BAD_DISPLAY);
  start();
  configurations();
  const EGLSurface home = new_pbuffer();
  const EGLContext context = enter(home, EGL_NO_CONTEXT);
  every_format_has_one_configuration();
  images(home, context);
  sharing(home, context);

  // What is current outlives the display.
  CHECK(eglTerminate(display));
  clear_to(1, 0, 0, 1);
  CHECK(pixel_at(0, 0) == 0xff0000ff && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
  start();
  EGL_REFUSES(eglDestroySurface(display, home), EGL_BAD_SURFACE);
  EGL_REFUSES(eglDestroyContext(display, context), EGL_BAD_CONTEXT);
  return finish();
}
