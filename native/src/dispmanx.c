// The Raspberry Pi's host and display manager calls. Every display number is the one screen.
#include <bcm_host.h>

#include "screen.h"

enum { SUCCESS = 0, FAILURE = -1, THE_DISPLAY = 1, THE_UPDATE = 1 };
enum { CHANGE_LAYER = 1 << 0, CHANGE_OPACITY = 1 << 1, CHANGE_TRANSFORM = 1 << 5 };

static Element whole_screen;
Element *elements = &whole_screen;
static bool screen_is_stale;

Element *find_element(DISPMANX_ELEMENT_HANDLE_T handle) {
  Element *element = elements;
  while (element && element->handle != handle) element = element->next;
  return element;
}

static void stack(Element *element) {
  Element **place = &elements;
  while (*place && (*place)->layer <= element->layer) place = &(*place)->next;
  element->next = *place;
  *place = element;
}

static void unstack(const Element *element) {
  Element **place = &elements;
  while (*place != element) place = &(*place)->next;
  *place = element->next;
}

static Element *element_to_change(DISPMANX_ELEMENT_HANDLE_T handle) {
  if (handle == DISPMANX_NO_HANDLE) return NULL;
  screen_is_stale |= is_showing(handle);
  return find_element(handle);
}

// The link opens when it is first needed, and closes with the process.
void bcm_host_init(void) {}
void bcm_host_deinit(void) {}

int32_t graphics_get_display_size(uint16_t display, uint32_t *width, uint32_t *height) {
  LOCKED;
  const ScreenMode *mode = screen_mode();
  if (!mode || !width || !height) return FAILURE;
  *width = mode->width;
  *height = mode->height;
  return SUCCESS;
}

int vc_dispmanx_rect_set(VC_RECT_T *rect, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
  if (!rect) return FAILURE;
  *rect = (VC_RECT_T){x, y, width, height};
  return SUCCESS;
}

DISPMANX_DISPLAY_HANDLE_T vc_dispmanx_display_open(uint32_t device) { return THE_DISPLAY; }

int vc_dispmanx_display_get_info(DISPMANX_DISPLAY_HANDLE_T display, DISPMANX_MODEINFO_T *info) {
  uint32_t width, height;
  if (!info || graphics_get_display_size(0, &width, &height) != SUCCESS) return FAILURE;
  *info = (DISPMANX_MODEINFO_T){.width = width, .height = height};
  return SUCCESS;
}

int vc_dispmanx_display_close(DISPMANX_DISPLAY_HANDLE_T display) { return display == THE_DISPLAY ? SUCCESS : FAILURE; }

DISPMANX_UPDATE_HANDLE_T vc_dispmanx_update_start(int32_t priority) { return THE_UPDATE; }

int vc_dispmanx_update_submit_sync(DISPMANX_UPDATE_HANDLE_T update) {
  {
    LOCKED;
    if (!screen_is_stale) return SUCCESS;
    screen_is_stale = false;
    refresh_screen();
  }
  await_refreshes(1);
  return SUCCESS;
}

DISPMANX_ELEMENT_HANDLE_T vc_dispmanx_element_add(
    DISPMANX_UPDATE_HANDLE_T update, DISPMANX_DISPLAY_HANDLE_T display, int32_t layer, const VC_RECT_T *destination,
    DISPMANX_RESOURCE_HANDLE_T resource, const VC_RECT_T *source, DISPMANX_PROTECTION_T protection,
    VC_DISPMANX_ALPHA_T *alpha, DISPMANX_CLAMP_T *clamp, DISPMANX_TRANSFORM_T transform) {
  static DISPMANX_ELEMENT_HANDLE_T newest;
  LOCKED;
  Element *element = malloc(sizeof *element);
  if (!element) return DISPMANX_NO_HANDLE;
  *element = (Element){.handle = ++newest, .layer = layer, .transform = transform};
  if (destination) element->destination = *destination;
  if (source) element->source = *source;
  if (alpha) element->alpha = *alpha;
  stack(element);
  return element->handle;
}

/// As on the Pi, a rectangle that is given is changed whatever `changes` says.
int vc_dispmanx_element_change_attributes(
    DISPMANX_UPDATE_HANDLE_T update, DISPMANX_ELEMENT_HANDLE_T handle, uint32_t changes, int32_t layer, uint8_t opacity,
    const VC_RECT_T *destination, const VC_RECT_T *source, DISPMANX_RESOURCE_HANDLE_T mask,
    DISPMANX_TRANSFORM_T transform) {
  LOCKED;
  Element *element = element_to_change(handle);
  if (!element) return FAILURE;
  if (destination) element->destination = *destination;
  if (source) element->source = *source;
  if (changes & CHANGE_OPACITY) element->alpha.opacity = opacity;
  if (changes & CHANGE_TRANSFORM) element->transform = transform;
  if (changes & CHANGE_LAYER) {
    unstack(element);
    element->layer = layer;
    stack(element);
  }
  return SUCCESS;
}

int vc_dispmanx_element_remove(DISPMANX_UPDATE_HANDLE_T update, DISPMANX_ELEMENT_HANDLE_T handle) {
  LOCKED;
  Element *element = element_to_change(handle);
  if (!element) return FAILURE;
  unstack(element);
  free(element);
  return SUCCESS;
}
