// Reuses one path for a thousand shapes, as some libraries do, and then gives the same segments more coordinates.
#include "check.h"

int main(void) {
  start();
  enter(eglCreateWindowSurface(display, config, NULL, NULL), EGL_NO_CONTEXT);
  const VGPath path = new_path(VG_PATH_DATATYPE_F);
  vgAppendPathData(path, 1, (VGubyte[]){VG_HLINE_TO_ABS}, (VGfloat[]){0});
  for (int i = 1; i <= 1000; i++) vgModifyPathCoords(path, 0, 1, (VGfloat[]){i});
  CHECK(vgPathLength(path, 0, 1) == 1000);

  vgClearPath(path, VG_PATH_CAPABILITY_ALL);
  vgAppendPathData(path, 1, (VGubyte[]){VG_LINE_TO_ABS}, (VGfloat[]){0, 0});
  vgModifyPathCoords(path, 0, 1, (VGfloat[]){3, 4});
  CHECK(vgPathLength(path, 0, 1) == 5 && vgGetError() == VG_NO_ERROR);
  return finish();
}
