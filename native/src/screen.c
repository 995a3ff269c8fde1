// Windows are composed with OpenVG calls, so recordings, servers and walls show what a local screen would.
#include "screen.h"

#include <errno.h>
#include <time.h>

enum { OPAQUE = 255, FIXED_POINT_ONE = 1 << 16, QUARTER_TURNS = 3 };

static bool ignores_alpha(const Element *element) { return element->alpha.flags & DISPMANX_FLAGS_ALPHA_FIXED_ALL_PIXELS; }

static uint32_t opacity_of(const Element *element) {
  const bool applies = ignores_alpha(element) || (element->alpha.flags & DISPMANX_FLAGS_ALPHA_MIX);
  return applies && element->alpha.opacity < OPAQUE ? element->alpha.opacity : OPAQUE;
}

static VC_RECT_T or_whole(VC_RECT_T rect, int32_t width, int32_t height) {
  return rect.width > 0 && rect.height > 0 ? rect : (VC_RECT_T){0, 0, width, height};
}

static bool is_whole(VC_RECT_T rect, int32_t width, int32_t height) {
  rect = or_whole(rect, width, height);
  return rect.x == 0 && rect.y == 0 && rect.width == width && rect.height == height;
}

static bool is_cropped(const Surface *window, const Element *element) {
  return !is_whole(element->source, window->width * FIXED_POINT_ONE, window->height * FIXED_POINT_ONE);
}

/// Whether each of the window's pixels goes to the same pixel of the screen, unfaded, and none is left over.
static bool fills_screen(const Surface *window, const Element *element) {
  const int width = screen_mode()->width, height = screen_mode()->height;
  return window->width == width && window->height == height && is_whole(element->destination, width, height) &&
         !is_cropped(window, element) && element->transform == DISPMANX_NO_ROTATE && opacity_of(element) == OPAQUE;
}

static bool has_unwanted_alpha(const Surface *window, const Element *element) {
  return ignores_alpha(element) && window->config->alpha > 0;
}

static bool could_be_screen(const Surface *window) {
  const Element *element = find_element(window->element);
  for (const Surface *other = surfaces; other; other = other->next) {
    if (other->is_window && other != window) return false;
  }
  return element && fills_screen(window, element) && window->config->red > 0 &&
         (!has_unwanted_alpha(window, element) || screen_mode()->can_drop_alpha);
}

static void clear_screen(void) { vgClear(0, 0, screen_mode()->width, screen_mode()->height); }

bool claim_screen(const Surface *window) {
  if (!could_be_screen(window) || !link_open(window->format) || link_screen_format() != window->format) return false;
  AS_LIBRARY;
  clear_screen();
  vgMask(VG_INVALID_HANDLE, VG_FILL_MASK, 0, 0, window->width, window->height);
  return true;
}

static void copy_to_front(Surface *window) {
  const Element *element = find_element(window->element);
  if (!element) return;
  const VGImageFormat format = ignores_alpha(element) ? VG_sRGBX_8888 : VG_sRGBA_8888_PRE;
  if (!window->front) window->front = vgCreateImage(format, window->width, window->height, VG_IMAGE_QUALITY_FASTER);
  vgSetTargetQVG(window->target);
  vgGetPixels(window->front, 0, 0, 0, 0, window->width, window->height);
  vgSetTargetQVG(VG_INVALID_HANDLE);
}

/// Moves the pixels and the mask of a window that drew on the screen to a surface of its own.
static void leave_screen(Surface *window) {
  const VGint width = window->width, height = window->height;
  if (window->has_swapped) copy_to_front(window);
  if (!allocate_target(window)) return;
  const VGImage pixels = vgCreateImage(window->format, width, height, VG_IMAGE_QUALITY_NONANTIALIASED);
  const VGMaskLayer mask = vgCreateMaskLayer(width, height);
  vgGetPixels(pixels, 0, 0, 0, 0, width, height);
  vgCopyMask(mask, 0, 0, 0, 0, width, height);
  vgSetTargetQVG(window->target);
  vgSetPixels(0, 0, pixels, 0, 0, width, height);
  vgMask(mask, VG_SET_MASK, 0, 0, width, height);
  vgSetTargetQVG(VG_INVALID_HANDLE);
  vgDestroyMaskLayer(mask);
  vgDestroyImage(pixels);
  if (window->context) bind_target(window->context, window->target);
}

/// Takes the middle of the source to the middle of the destination. Dispmanx has y down, and turns clockwise.
static void load_placement(const Surface *window, const Element *element, VC_RECT_T to) {
  const VC_RECT_T from = or_whole(element->source, window->width * FIXED_POINT_ONE, window->height * FIXED_POINT_ONE);
  const VGfloat unit = 1.0f / FIXED_POINT_ONE, width = from.width * unit, height = from.height * unit;
  const int turns = element->transform & QUARTER_TURNS;
  vgSeti(VG_MATRIX_MODE, VG_MATRIX_IMAGE_USER_TO_SURFACE);
  vgLoadIdentity();
  vgTranslate(to.x + to.width / 2.0f, screen_mode()->height - to.y - to.height / 2.0f);
  vgScale(to.width / (turns % 2 ? height : width), to.height / (turns % 2 ? width : height));
  vgRotate(-90.0f * turns);
  vgScale(element->transform & DISPMANX_FLIP_HRIZ ? -1 : 1, element->transform & DISPMANX_FLIP_VERT ? -1 : 1);
  vgTranslate(-from.x * unit - width / 2, from.y * unit + height / 2 - window->height);
}

static void draw_window(const Surface *window, const Element *element) {
  const VC_RECT_T to = or_whole(element->destination, screen_mode()->width, screen_mode()->height);
  load_placement(window, element, to);
  vgSetiv(VG_SCISSOR_RECTS, 4, (VGint[]){to.x, screen_mode()->height - to.y - to.height, to.width, to.height});
  vgSetfv(VG_COLOR_TRANSFORM_VALUES, 8, (VGfloat[]){1, 1, 1, (VGfloat)opacity_of(element) / OPAQUE, 0, 0, 0, 0});
  vgSeti(VG_COLOR_TRANSFORM, opacity_of(element) < OPAQUE);
  vgSeti(VG_SCISSORING, is_cropped(window, element));
  vgDrawImage(window->front);
  vgSeti(VG_SCISSORING, VG_FALSE);
}

static bool screen_is_hidden(void) {
  for (const Surface *window = surfaces; window; window = window->next) {
    const Element *element = window->front ? find_element(window->element) : NULL;
    if (element && ignores_alpha(element) && fills_screen(window, element)) return true;
  }
  return false;
}

/// Without a clear or a scissor, the renderer draws an opaque window as a plain copy.
static void compose(void) {
  if (!screen_is_hidden()) clear_screen();
  for (const Element *element = elements; element; element = element->next) {
    for (const Surface *window = surfaces; window; window = window->next) {
      if (window->front && window->element == element->handle) draw_window(window, element);
    }
  }
}

/// Returns whether a window still draws on the screen.
static bool review_screen(void) {
  for (Surface *window = surfaces; window; window = window->next) {
    if (window->target != VG_INVALID_HANDLE) continue;
    if (could_be_screen(window)) return true;
    leave_screen(window);
  }
  return false;
}

/// A frame is of the current context's target, and the library's is the screen.
static void present(bool drops_alpha) {
  if (can_call()) link_present(drops_alpha);
}

void swap_window(Surface *window) {
  AS_LIBRARY;
  const bool is_in_place = review_screen();
  if (!is_in_place) {
    copy_to_front(window);
    compose();
  }
  window->has_swapped = true;
  present(is_in_place && has_unwanted_alpha(window, find_element(window->element)));
}

bool is_showing(DISPMANX_ELEMENT_HANDLE_T element) {
  for (const Surface *window = surfaces; window; window = window->next) {
    if (window->has_swapped && window->element == element) return true;
  }
  return false;
}

void refresh_screen(void) {
  AS_LIBRARY;
  if (review_screen()) return;
  compose();
  present(false);
}

/// A thread that has fallen behind starts counting afresh, and does not hurry to catch up.
void await_refreshes(int count) {
  static const int64_t SECOND_NS = 1000000000;
  static _Thread_local int64_t due_ns;
  const int rate = screen_mode()->refresh_rate;
  if (rate == 0 || count == 0) return;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  const int64_t now_ns = now.tv_sec * SECOND_NS + now.tv_nsec;
  due_ns += count * SECOND_NS / rate;
  if (due_ns < now_ns) due_ns = now_ns;
  const struct timespec due = {due_ns / SECOND_NS, due_ns % SECOND_NS};
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL) == EINTR) continue;
}
