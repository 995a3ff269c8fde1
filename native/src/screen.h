// The screen: the renderer's own surface, and the windows that are shown on it.
#pragma once

#include "egl.h"

/// Where and how a window is shown. An empty rectangle stands for all of the screen, or of the window.
typedef struct Element {
  struct Element *next;
  DISPMANX_ELEMENT_HANDLE_T handle;
  int32_t layer;
  VC_RECT_T destination, source;
  DISPMANX_TRANSFORM_T transform;
  VC_DISPMANX_ALPHA_T alpha;
} Element;

/// From the bottom up: by layer, and then by age.
extern Element *elements;

/// DISPMANX_NO_HANDLE gives the element of a window that fills the screen.
Element *find_element(DISPMANX_ELEMENT_HANDLE_T handle);

bool allocate_target(Surface *surface);
/// Lets a new window draw straight on the screen, if it is the only one and would be copied there unchanged.
bool claim_screen(const Surface *window);
void swap_window(Surface *window);
bool is_showing(DISPMANX_ELEMENT_HANDLE_T element);
/// Shows a new frame, after elements have changed.
void refresh_screen(void);
void await_refreshes(int count);
