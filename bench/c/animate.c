// `animate tiger|shapes WARM_UP_SECONDS SECONDS` prints its frames a second. animate.ts makes the same calls.
#include <EGL/egl.h>
#include <VG/vgu.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  int segment_count;
  const VGubyte *segments;
  const VGfloat *coords;
  VGfloat colour[4];
  /// 0 for a fill.
  VGfloat line_width;
  VGPath path;
  VGPaint paint;
} Draw;

#include "tiger.h"

enum { WIDTH = 1920, HEIGHT = 1080, DRAW_COUNT = sizeof tiger / sizeof *tiger };

static VGPath new_path(void) {
  return vgCreatePath(VG_PATH_FORMAT_STANDARD, VG_PATH_DATATYPE_F, 1, 0, 0, 0, VG_PATH_CAPABILITY_ALL);
}

static void draw_tiger(int frame) {
  const VGfloat scale = HEIGHT / TIGER_HEIGHT * (1 + 0.02 * sin(0.23 * frame));
  vgLoadIdentity();
  vgTranslate(WIDTH / 2, HEIGHT / 2);
  vgRotate(1 + 0.5 * sin(0.37 * frame));
  vgScale(scale, -scale);
  vgTranslate(-TIGER_WIDTH / 2, -TIGER_HEIGHT / 2);
  for (const Draw *draw = tiger; draw < tiger + DRAW_COUNT; draw++) {
    const VGPaintMode mode = draw->line_width > 0 ? VG_STROKE_PATH : VG_FILL_PATH;
    if (draw->line_width > 0) vgSetf(VG_STROKE_LINE_WIDTH, draw->line_width);
    vgSetPaint(draw->paint, mode);
    vgDrawPath(draw->path, mode);
  }
}

static void draw_shapes(int frame) {
  for (int i = 0; i < 10000; i++) {
    const VGPath path = new_path();
    vguRect(path, i % 125 * 15 + frame % 8, i / 125 * 13, 9.5, 7.5);
    vgDrawPath(path, VG_FILL_PATH);
    vgDestroyPath(path);
  }
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static double frames_a_second(void (*draw)(int frame), double seconds) {
  const double start = seconds_now();
  int frames = 0;
  while (seconds_now() - start < seconds) {
    vgClear(0, 0, WIDTH, HEIGHT);
    draw(frames++);
    if (!eglSwapBuffers(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW))) exit(EXIT_FAILURE);
  }
  vgFinish();
  return frames / (seconds_now() - start);
}

int main(int argc, char **argv) {
  const EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  EGLConfig config;
  if (argc != 4 || !eglInitialize(display, NULL, NULL)) return EXIT_FAILURE;
  eglChooseConfig(display, (EGLint[]){EGL_ALPHA_SIZE, 8, EGL_NONE}, &config, 1, &(EGLint){0});
  // As on a Raspberry Pi: an element that fills the screen, and whose alpha is ignored.
  VC_DISPMANX_ALPHA_T alpha = {DISPMANX_FLAGS_ALPHA_FIXED_ALL_PIXELS, 255, 0};
  EGL_DISPMANX_WINDOW_T native = {
      vc_dispmanx_element_add(vc_dispmanx_update_start(0), vc_dispmanx_display_open(0), 0, NULL, 0, NULL, 0, &alpha, NULL, 0),
      WIDTH, HEIGHT};
  const EGLSurface window =
      eglCreateWindowSurface(display, config, &native, (EGLint[]){EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_PRE, EGL_NONE});
  eglMakeCurrent(display, window, window, eglCreateContext(display, config, EGL_NO_CONTEXT, NULL));

  vgSetfv(VG_CLEAR_COLOR, 4, (VGfloat[]){1, 1, 1, 1});
  vgSeti(VG_FILL_RULE, VG_NON_ZERO);
  for (Draw *draw = tiger; draw < tiger + DRAW_COUNT; draw++) {
    vgAppendPathData(draw->path = new_path(), draw->segment_count, draw->segments, draw->coords);
    vgSetParameterfv(draw->paint = vgCreatePaint(), VG_PAINT_COLOR, 4, draw->colour);
  }
  void (*const draw)(int) = strcmp(argv[1], "tiger") == 0 ? draw_tiger : draw_shapes;
  frames_a_second(draw, atof(argv[2]));
  printf("%f\n", frames_a_second(draw, atof(argv[3])));
  return vgGetError() == VG_NO_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
