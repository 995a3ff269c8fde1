// A station clock, written as for a Raspberry Pi: a dispmanx window, and a new path for every shape.
// `clock` runs for ever. `clock HH:MM:SS` draws that time once.
#include <EGL/egl.h>
#include <VG/openvg.h>
#include <VG/vgu.h>
#include <bcm_host.h>

static EGLDisplay display;
static EGLSurface surface;
static uint32_t width, height;

static EGLBoolean open_window(void) {
  static const EGLint wanted[] = {EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_SAMPLES, 1, EGL_NONE};
  bcm_host_init();
  display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  if (!eglInitialize(display, NULL, NULL) || graphics_get_display_size(0, &width, &height) < 0) return EGL_FALSE;

  VC_RECT_T destination, source;
  vc_dispmanx_rect_set(&destination, 0, 0, width, height);
  vc_dispmanx_rect_set(&source, 0, 0, width << 16, height << 16);
  const DISPMANX_UPDATE_HANDLE_T update = vc_dispmanx_update_start(0);
  const DISPMANX_ELEMENT_HANDLE_T element = vc_dispmanx_element_add(
      update, vc_dispmanx_display_open(0), 0, &destination, 0, &source, DISPMANX_PROTECTION_NONE, NULL, NULL, 0);
  vc_dispmanx_update_submit_sync(update);

  EGLConfig config;
  EGLint count;
  EGL_DISPMANX_WINDOW_T window = {element, width, height};
  eglBindAPI(EGL_OPENVG_API);
  if (!eglChooseConfig(display, wanted, &config, 1, &count) || count == 0) return EGL_FALSE;
  surface = eglCreateWindowSurface(display, config, &window, NULL);
  return eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, EGL_NO_CONTEXT, NULL));
}

static VGPath new_path(void) {
  return vgCreatePath(VG_PATH_FORMAT_STANDARD, VG_PATH_DATATYPE_F, 1, 0, 0, 0, VG_PATH_CAPABILITY_APPEND_TO);
}

static void fill_and_destroy(VGPath path, VGuint rgba) {
  const VGPaint paint = vgCreatePaint();
  vgSetColor(paint, rgba);
  vgSetPaint(paint, VG_FILL_PATH);
  vgDestroyPaint(paint);
  vgDrawPath(path, VG_FILL_PATH);
  vgDestroyPath(path);
}

/// The dial has a radius of 100, and `turns` runs clockwise from twelve.
static void face_towards(VGfloat turns) {
  const VGfloat scale = (width < height ? width : height) / 220.0f;
  vgLoadIdentity();
  vgTranslate(width / 2.0f, height / 2.0f);
  vgScale(scale, scale);
  vgRotate(-360 * turns);
}

static void disc(VGfloat y, VGfloat radius, VGuint rgba) {
  const VGPath path = new_path();
  vguEllipse(path, 0, y, 2 * radius, 2 * radius);
  fill_and_destroy(path, rgba);
}

static void bar(VGfloat turns, VGfloat from, VGfloat to, VGfloat thickness, VGuint rgba) {
  const VGPath path = new_path();
  face_towards(turns);
  vguRect(path, -thickness / 2, from, thickness, to - from);
  fill_and_destroy(path, rgba);
}

static EGLBoolean show(const struct tm *time) {
  const VGuint white = 0xffffffff, black = 0x000000ff, red = 0xd02020ff;
  const VGfloat minutes = time->tm_min + time->tm_sec / 60.0f;
  vgSetfv(VG_CLEAR_COLOR, 4, (VGfloat[]){0.2f, 0.2f, 0.4f, 1});
  vgClear(0, 0, width, height);
  face_towards(0);
  disc(0, 100, white);
  for (int mark = 0; mark < 60; mark++) bar(mark / 60.0f, mark % 5 ? 88 : 75, 95, mark % 5 ? 2 : 6, black);
  bar((time->tm_hour + minutes / 60) / 12, -15, 60, 10, black);
  bar(minutes / 60, -15, 88, 7, black);
  bar(time->tm_sec / 60.0f, -25, 62, 2, red);
  disc(62, 8, red);
  return eglSwapBuffers(display, surface);
}

int main(int argc, char **argv) {
  struct tm chosen = {0};
  const int once = argc > 1 && sscanf(argv[1], "%d:%d:%d", &chosen.tm_hour, &chosen.tm_min, &chosen.tm_sec) == 3;
  EGLBoolean is_well = open_window();
  if (is_well && once) is_well = show(&chosen);
  while (is_well && !once) is_well = show(localtime(&(time_t){time(NULL)}));
  if (!is_well) fprintf(stderr, "clock: EGL error 0x%x\n", eglGetError());
  eglReleaseThread();
  eglTerminate(display);
  return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
