// What the generated stubs are made of. Nothing here judges an argument: a bad one travels, and the renderer refuses it.
#pragma once

#include "objects.h"

/// Whose calls a thread is making: an EGL context's, or the library's own.
typedef struct {
  VGContextQVG context;
  Group group;
} Caller;

/// Null if the thread has no current context.
extern _Thread_local const Caller *caller;

const Caller *become_library(void);
void restore_caller(const Caller *const *earlier);
/// To the end of the block, calls go to the library's own context, which leaves the program's state and errors alone.
#define AS_LIBRARY __attribute__((cleanup(restore_caller), unused)) const Caller *const earlier = become_library()

/// Whether there is a context to call. If so, the renderer has been told which.
bool can_call(void);

/// Starts a call. One that `waits` goes to the renderer as soon as it ends, and gets an answer.
void begin_call(uint32_t function, bool waits);
void put_handle(VGHandle handle);
void put_input(const void *elements, int64_t count, size_t element_size);
void put_output(void *elements, int64_t count, size_t element_size);
void put_coords(const void *coords, int64_t count, VGPath path);
/// These two return the stride of the rows as they travel.
VGint put_input_pixels(const void *data, VGint stride, VGImageFormat format, VGint width, VGint height);
VGint put_output_pixels(void *data, VGint stride, VGImageFormat format, VGint width, VGint height);

/// Fills the outputs, and returns the result: 0 if the call did not wait, and `otherwise` if the link is lost.
uint32_t end_call(uint32_t otherwise);
VGfloat end_float_call(VGfloat otherwise);
const VGubyte *end_string_call(void);
VGHandle end_creating_call(uint32_t destroyer);

void destroy_handle(VGHandle handle, uint32_t destroyer);
void destroy_object(Object *object);

/// The caller's object of this kind, or null.
Object *own_object(VGHandle handle, uint32_t destroyer);
bool can_append_to(VGPath path);
int64_t count_coords(const VGubyte *segments, VGint count);
/// Asks the renderer, unless it was last asked about the same segments of this path.
VGint count_stored_coords(VGPath path, VGint start, VGint count);

static inline bool is_aligned(const void *pointer, size_t size) { return pointer && (uintptr_t)pointer % size == 0; }

static inline uint32_t bits_of(VGfloat value) {
  return (union { VGfloat value; uint32_t bits; }){value}.bits;
}

static inline void put_float(VGfloat value) { link_word(bits_of(value)); }

/// Arguments from which the renderer has made an object. It would accept them again, so there is no need to wait.
typedef struct {
  uint32_t arguments[5];
} Precedent;

typedef struct {
  Precedent latest[16];
  size_t count;
} Precedents;

bool has_precedent(const Precedents *known, const Precedent *wanted);
void add_precedent(Precedents *known, const Precedent *accepted);
