// What the C test programs share. Each ends with a failure at its first wrong result.
#include <EGL/egl.h>
#include <VG/vgext.h>
#include <bcm_host.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define VG_GIVES(call, error) CHECK(((void)(call), vgGetError() == (error)))
#define EGL_REFUSES(call, error) CHECK(!(call) && eglGetError() == (error))
#define ATTRIBUTES(...) ((EGLint[]){__VA_ARGS__, EGL_NONE})

static EGLDisplay display;
/// With 8 bits in each of four channels.
static EGLConfig config;

static inline void start(void) {
  EGLint count;
  CHECK(eglInitialize(display = eglGetDisplay(EGL_DEFAULT_DISPLAY), NULL, NULL));
  CHECK(eglChooseConfig(display, ATTRIBUTES(EGL_ALPHA_SIZE, 8), &config, 1, &count) && count == 1);
}

static inline EGLSurface new_pbuffer(void) {
  return eglCreatePbufferSurface(display, config, ATTRIBUTES(EGL_WIDTH, 4, EGL_HEIGHT, 4));
}

static inline EGLContext enter(EGLSurface surface, EGLContext share) {
  const EGLContext context = eglCreateContext(display, config, share, NULL);
  CHECK(eglMakeCurrent(display, surface, surface, context));
  return context;
}

static inline VGPath new_path(VGPathDatatype datatype) {
  return vgCreatePath(VG_PATH_FORMAT_STANDARD, datatype, 1, 0, 0, 0, VG_PATH_CAPABILITY_ALL);
}

static inline void clear_to(VGfloat red, VGfloat green, VGfloat blue, VGfloat alpha) {
  vgSetfv(VG_CLEAR_COLOR, 4, (VGfloat[]){red, green, blue, alpha});
  vgClear(0, 0, 10000, 10000);
}

static inline VGuint pixel_at(int x, int y) {
  VGuint rgba = 0x12345678;
  vgReadPixels(&rgba, 4, VG_sRGBA_8888, x, y, 1, 1);
  return rgba;
}

static inline int finish(void) { return eglReleaseThread() && eglTerminate(display) ? 0 : 1; }
