// Writes a call's arguments in the wire format, and reads back its results.
#include "call.h"

#include <stdlib.h>
#include <string.h>

/// A pointer to more than this travels as one to nothing, which the renderer refuses as too short.
static const int64_t MOST_BYTES = 1 << 30;
/// No function gives back more elements than this, so the caller's memory beyond them is never touched.
static const int64_t MOST_OUTPUT_ELEMENTS = 1 << 16;
static const VGHandle NO_SUCH_HANDLE = -1;

/// Memory behind a pointer. An array is a single row.
typedef struct {
  uint8_t *first;
  int64_t size, count;
  ptrdiff_t stride;
} Rows;

_Thread_local const Caller *caller;
static VGContextQVG selected;
static bool is_waiting;
static Rows outputs[4];
static size_t output_count;

const Caller *become_library(void) {
  static const Caller library = {VG_INVALID_HANDLE, LIBRARY_GROUP};
  const Caller *earlier = caller;
  caller = &library;
  return earlier;
}

void restore_caller(const Caller *const *earlier) { caller = *earlier; }

bool can_call(void) {
  if (!caller || !link_open(VG_sRGBA_8888_PRE)) return false;
  if (caller->context != selected) {
    begin_call(ID_vgSetContextQVG, false);
    link_word(caller->context);
    link_end();
    selected = caller->context;
  }
  return true;
}

void begin_call(uint32_t function, bool waits) {
  is_waiting = waits;
  output_count = 0;
  link_begin(waits ? KIND_ASK : KIND_CALLS);
  link_word(function);
}

static bool is_visible(const Object *object) {
  return object && (caller->group == LIBRARY_GROUP || caller->group == object->group);
}

Object *own_object(VGHandle handle, uint32_t destroyer) {
  Object *object = find_object(handle);
  return is_visible(object) && object->destroyer == destroyer ? object : NULL;
}

void put_handle(VGHandle handle) {
  link_word(handle == VG_INVALID_HANDLE || is_visible(find_object(handle)) ? handle : NO_SUCH_HANDLE);
}

/// An output's contents travel too, since a call that fails or is clipped must leave them as they are.
static void put_rows(const void *pointer, size_t alignment, Rows rows, bool is_output) {
  const bool is_usable = is_aligned(pointer, alignment);
  if (!is_usable || rows.size < 0 || rows.size > MOST_BYTES / rows.count) rows = (Rows){0};
  if (is_output) outputs[output_count++] = rows;
  const size_t size = rows.size * rows.count;
  link_word(is_usable ? size : pointer ? MISALIGNED_POINTER : NULL_POINTER);
  if (is_usable && is_output) link_word(size);
  uint8_t *to = link_space(size);
  for (int64_t row = 0; to && row < rows.count; row++) {
    memcpy(to + row * rows.size, rows.first + row * rows.stride, rows.size);
  }
}

static Rows array_of(const void *elements, int64_t count, size_t element_size) {
  return (Rows){(uint8_t *)elements, count > 0 && count <= MOST_BYTES ? count * element_size : 0, 1, 0};
}

void put_input(const void *elements, int64_t count, size_t element_size) {
  put_rows(elements, element_size, array_of(elements, count, element_size), false);
}

void put_output(void *elements, int64_t count, size_t element_size) {
  put_rows(elements, element_size, array_of(elements, count > MOST_OUTPUT_ELEMENTS ? 0 : count, element_size), true);
}

void put_coords(const void *coords, int64_t count, VGPath path) {
  const Object *object = own_object(path, ID_vgDestroyPath);
  put_input(coords, object ? count : 0, object ? COORD_BYTES[object->datatype] : 1);
}

int64_t count_coords(const VGubyte *segments, VGint count) {
  int64_t coords = 0;
  for (VGint i = 0; segments && i < count; i++) {
    if (segments[i] / 2u >= LENGTH(COORDS_PER_SEGMENT)) return 0;
    coords += COORDS_PER_SEGMENT[segments[i] / 2];
  }
  return coords;
}

VGint count_stored_coords(VGPath path, VGint start, VGint count) {
  Object *object = own_object(path, ID_vgDestroyPath);
  if (!object) return 0;
  if (object->modified.coords == 0 || object->modified.start != start || object->modified.count != count) {
    object->modified.start = start;
    object->modified.count = count;
    object->modified.coords = vgGetCoordCountQVG(path, start, count);
  }
  return object->modified.coords;
}

/// Rows with gaps are packed, so that what lies between them stays with the caller. Others travel as one block.
static VGint put_pixels(const void *data, VGint stride, VGImageFormat format, VGint width, VGint height, bool is_output) {
  const int bits = (unsigned)format < LENGTH(BITS_PER_PIXEL) ? BITS_PER_PIXEL[format] : 0;
  Rows rows = {(uint8_t *)data, ((int64_t)width * bits + 7) / 8, height, stride};
  if (!data || bits == 0 || width <= 0 || height <= 0) {
    rows = array_of(data, 0, 1);
  } else if (llabs(stride) > rows.size) {
    stride = rows.size;
  } else {
    const int64_t first_to_last = llabs(stride) * (height - 1);
    rows = (Rows){rows.first - (stride < 0 ? first_to_last : 0), first_to_last + rows.size, 1, 0};
  }
  put_rows(data, bits > 8 ? bits / 8 : 1, rows, is_output);
  return stride;
}

VGint put_input_pixels(const void *data, VGint stride, VGImageFormat format, VGint width, VGint height) {
  return put_pixels(data, stride, format, width, height, false);
}

VGint put_output_pixels(void *data, VGint stride, VGImageFormat format, VGint width, VGint height) {
  return put_pixels(data, stride, format, width, height, true);
}

uint32_t end_call(uint32_t otherwise) {
  if (!is_waiting) {
    link_end();
    return 0;
  }
  const uint32_t *reply = link_exchange();
  if (!reply) return otherwise;
  const uint32_t *next = reply + 1;
  for (const Rows *rows = outputs; rows < outputs + output_count; rows++) {
    const uint32_t size = *next++;
    for (int64_t row = 0; row < rows->count; row++) {
      memcpy(rows->first + row * rows->stride, (const uint8_t *)next + row * rows->size, rows->size);
    }
    next += (size + 3) / 4;
  }
  return *reply;
}

VGfloat end_float_call(VGfloat otherwise) {
  return (union { uint32_t bits; VGfloat value; }){end_call(bits_of(otherwise))}.value;
}

/// Programs keep these strings, so each is kept for good.
const VGubyte *end_string_call(void) {
  static char *strings[8];
  const uint32_t *reply = link_exchange();
  if (!reply || *reply == NULL_POINTER) return NULL;
  const char *text = (const char *)(reply + 1);
  for (char **kept = strings; kept < strings + LENGTH(strings); kept++) {
    if (!*kept) return (const VGubyte *)(*kept = strndup(text, *reply));
    if (strlen(*kept) == *reply && memcmp(*kept, text, *reply) == 0) return (const VGubyte *)*kept;
  }
  return NULL;
}

VGHandle end_creating_call(uint32_t destroyer) {
  Object *object = add_object(caller->group, destroyer);
  // The renderer takes no handle at all as the end of the connection.
  link_word(object ? object->handle : VG_INVALID_HANDLE);
  const bool is_made = end_call(VG_INVALID_HANDLE) != VG_INVALID_HANDLE || !is_waiting;
  if (object && !is_made) remove_object(object);
  return object ? object->handle : VG_INVALID_HANDLE;
}

void destroy_handle(VGHandle handle, uint32_t destroyer) {
  Object *object = own_object(handle, destroyer);
  if (object && object->is_pbuffer) {
    object->group = LIBRARY_GROUP;
    return;
  }
  if (can_call()) {
    begin_call(destroyer, false);
    put_handle(handle);
    end_call(0);
  }
  if (object) remove_object(object);
}

void destroy_object(Object *object) { destroy_handle(object->handle, object->destroyer); }

bool can_append_to(VGPath path) {
  const Object *object = own_object(path, ID_vgDestroyPath);
  return object && (object->capabilities & VG_PATH_CAPABILITY_APPEND_TO);
}

bool has_precedent(const Precedents *known, const Precedent *wanted) {
  for (size_t i = 0; i < known->count && i < LENGTH(known->latest); i++) {
    if (memcmp(&known->latest[i], wanted, sizeof *wanted) == 0) return true;
  }
  return false;
}

void add_precedent(Precedents *known, const Precedent *accepted) {
  known->latest[known->count++ % LENGTH(known->latest)] = *accepted;
}
