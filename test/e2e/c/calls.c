// OpenVG through the stubs: every kind of argument and result, good and bad.
#include "check.h"

static void without_a_context(void) {
  VGfloat matrix[9] = {7};
  CHECK(vgCreatePaint() == VG_INVALID_HANDLE && vgGetString(VG_VERSION) == NULL);
  VG_GIVES(vgGetMatrix(matrix), VG_NO_CONTEXT_ERROR);
  CHECK(matrix[0] == 7);
  CHECK(vguRect(1, 0, 0, 1, 1) == VGU_BAD_HANDLE_ERROR);
  CHECK(vguComputeWarpSquareToQuad(0, 0, 2, 0, 0, 2, 2, 2, matrix) == VGU_NO_ERROR && matrix[0] == 2);
}

static void bad_pointers(void) {
  VGfloat floats[10] = {7};
  void *const odd = (char *)floats + 1;
  const VGPath path = new_path(VG_PATH_DATATYPE_F);
  const VGubyte move = VG_MOVE_TO_ABS;
  for (int i = 0; i < 2; i++) {
    void *const bad = i ? odd : NULL;
    VG_GIVES(vgLoadMatrix(bad), VG_ILLEGAL_ARGUMENT_ERROR);
    VG_GIVES(vgGetMatrix(bad), VG_ILLEGAL_ARGUMENT_ERROR);
    VG_GIVES(vgSetfv(VG_CLEAR_COLOR, 4, bad), VG_ILLEGAL_ARGUMENT_ERROR);
    VG_GIVES(vgAppendPathData(path, 1, &move, bad), VG_ILLEGAL_ARGUMENT_ERROR);
    VG_GIVES(vgPathBounds(path, floats, floats, floats, bad), VG_ILLEGAL_ARGUMENT_ERROR);
    VG_GIVES(vgReadPixels(bad, 4, VG_sRGBA_8888, 0, 0, 1, 1), VG_ILLEGAL_ARGUMENT_ERROR);
    VG_GIVES(vgWritePixels(bad, -4, VG_sRGBA_8888, 0, 0, 1, 2), VG_ILLEGAL_ARGUMENT_ERROR);
    CHECK(vguPolygon(path, bad, 2, VG_TRUE) == VGU_ILLEGAL_ARGUMENT_ERROR);
  }
  VG_GIVES(vgAppendPathData(path, 1, NULL, floats), VG_ILLEGAL_ARGUMENT_ERROR);
  VG_GIVES(vgAppendPathData(path, 1, (VGubyte[]){99}, floats), VG_ILLEGAL_ARGUMENT_ERROR);
  VG_GIVES(vgSetfv(VG_STROKE_DASH_PATTERN, -1, floats), VG_ILLEGAL_ARGUMENT_ERROR);
  VG_GIVES(vgGetfv(VG_CLEAR_COLOR, VG_MAXINT, floats), VG_ILLEGAL_ARGUMENT_ERROR);
  VG_GIVES(vgReadPixels(floats, 4, 999, 0, 0, 9, 9), VG_UNSUPPORTED_IMAGE_FORMAT_ERROR);
  VG_GIVES(vgWritePixels(floats, 4, VG_sRGBA_8888, 0, 0, VG_MAXINT, VG_MAXINT), VG_ILLEGAL_ARGUMENT_ERROR);
  VG_GIVES(vgSetfv(VG_STROKE_DASH_PATTERN, 0, NULL), VG_NO_ERROR);
  CHECK(floats[0] == 7);
}

static void paths(void) {
  const VGPath path = new_path(VG_PATH_DATATYPE_S_8);
  vgAppendPathData(path, 2, (VGubyte[]){VG_MOVE_TO_ABS, VG_HLINE_TO_REL}, (VGbyte[]){1, 2, 3});
  vgModifyPathCoords(path, 1, 1, (VGbyte[]){-9});
  VGfloat x, y;
  vgPointAlongPath(path, 0, 2, 4, &x, &y, NULL, NULL);
  CHECK(vgPathLength(path, 0, 2) == 9 && x == -3 && y == 2);
  VG_GIVES(vgModifyPathCoords(path, 1, 2, (VGbyte[]){0}), VG_ILLEGAL_ARGUMENT_ERROR);

  for (int i = 0; i < 2; i++) VG_GIVES(CHECK(!new_path(17)), VG_ILLEGAL_ARGUMENT_ERROR);
  VG_GIVES(vgDestroyPaint(path), VG_BAD_HANDLE_ERROR);
  CHECK(vguRect(path, 0, 0, 1, 1) == VGU_NO_ERROR && vguRect(path, 0, 0, 0, 1) == VGU_ILLEGAL_ARGUMENT_ERROR);
  CHECK(vguArc(path, 0, 0, 1, 1, 0, 90, 0) == VGU_ILLEGAL_ARGUMENT_ERROR);
  vgRemovePathCapabilities(path, VG_PATH_CAPABILITY_APPEND_TO);
  CHECK(vguLine(path, 0, 0, 1, 1) == VGU_PATH_CAPABILITY_ERROR);
  vgDestroyPath(path);
  CHECK(vguLine(path, 0, 0, 1, 1) == VGU_BAD_HANDLE_ERROR);
}

static void pixels(void) {
  const VGuint column[] = {0x110000ff, 0x220000ff};
  vgWritePixels(&column[1], -4, VG_sRGBA_8888, 0, 0, 1, 2);
  CHECK(pixel_at(0, 0) == column[1] && pixel_at(0, 1) == column[0]);
  // The gap between the rows, and the pixels that lie off the surface, stay as they are.
  VGuint read[] = {1, 2, 3, 4, 5};
  vgReadPixels(read, 12, VG_sRGBA_8888, -1, 0, 2, 2);
  CHECK(memcmp(read, (VGuint[]){1, column[1], 3, 4, column[0]}, sizeof read) == 0);
}

int main(void) {
  start();
  without_a_context();
  enter(new_pbuffer(), EGL_NO_CONTEXT);
  const VGubyte *version = vgGetString(VG_VERSION);
  CHECK(vgGetString(VG_VENDOR) && !vgGetString(0) && strcmp((const char *)version, "1.1") == 0);
  CHECK(eglGetProcAddress("vgMorphologyQVG") && !eglGetProcAddress("vgSetContextQVG"));
  bad_pointers();
  paths();
  pixels();
  CHECK(vgGetError() == VG_NO_ERROR);
  return finish();
}
