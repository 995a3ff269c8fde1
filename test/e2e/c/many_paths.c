// One frame of 10,000 small shapes, each with a path and a paint of its own.
#include "check.h"

int main(void) {
  start();
  const EGLSurface window = eglCreateWindowSurface(display, config, NULL, NULL);
  enter(window, EGL_NO_CONTEXT);
  for (int i = 0; i < 10000; i++) {
    const VGPath path = vgCreatePath(VG_PATH_FORMAT_STANDARD, VG_PATH_DATATYPE_F, 1, 0, i, i, VG_PATH_CAPABILITY_ALL);
    const VGPaint paint = vgCreatePaint();
    const VGfloat x = i % 100, y = i / 100;
    const VGubyte square[] = {VG_MOVE_TO_ABS, VG_HLINE_TO_REL, VG_VLINE_TO_REL, VG_HLINE_TO_REL};
    if (i % 2) CHECK(vguRect(path, x, y, 1, 1) == VGU_NO_ERROR);
    else vgAppendPathData(path, 4, square, (VGfloat[]){x, y, 1, 1, -1});
    vgSetColor(paint, (i % 100) << 24 | (i / 100) << 16 | 0xff);
    vgSetPaint(paint, VG_FILL_PATH);
    vgDrawPath(path, VG_FILL_PATH);
    vgDestroyPaint(paint);
    vgDestroyPath(path);
  }
  CHECK(eglSwapBuffers(display, window));
  return finish();
}
