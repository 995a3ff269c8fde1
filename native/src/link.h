// The link: one socket to `queenvg run`, which carries the messages of docs/remote.md for every thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tables.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

bool lock_library(void);
void unlock_library(const bool *held);
/// Holds the library's one lock, which is recursive, to the end of the block. All that follows needs it.
#define LOCKED __attribute__((cleanup(unlock_library), unused)) const bool held = lock_library()

typedef struct {
  int width, height;
  /// In frames a second, or 0 if nobody is watching.
  int refresh_rate;
} ScreenMode;

/// Null, with a message, if the program was not started by `queenvg run`.
const ScreenMode *screen_mode(void);

/// Connects, unless that has been tried. The first call decides the screen's format. Returns `link_is_up()`.
bool link_open(VGImageFormat format);
bool link_is_up(void);
VGImageFormat link_screen_format(void);

/// Starts a message, unless this one and the last both hold calls.
void link_begin(uint32_t kind);
/// Room in the message for `size` bytes and their padding, or null if the link is lost.
void *link_space(size_t size);
void link_word(uint32_t word);
void link_flush(void);
void link_flush_if_full(void);

/// Sends what is queued, and waits for the body of its reply, which lasts until the next. Null if the link is lost.
const uint32_t *link_exchange(void);
/// Ends a frame. The program may run ahead of the renderer: by one frame, if the screen has a refresh rate.
void link_present(void);
