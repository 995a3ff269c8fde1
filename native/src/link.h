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
  /// Whether it can show a frame as if it were opaque.
  int can_drop_alpha;
} ScreenMode;

/// Null, with a message, if the program was not started by `queenvg run`.
const ScreenMode *screen_mode(void);

/// Connects, unless that has been tried. The first call decides the screen's format. Returns `link_is_up()`.
bool link_open(VGImageFormat format);
bool link_is_up(void);
VGImageFormat link_screen_format(void);

typedef struct {
  uint32_t *words;
  size_t length, capacity;
} Buffer;

/// What has yet to be sent.
extern Buffer outbox;

/// Starts a call or a request, in a new message unless this one and the last both hold calls.
void link_begin(uint32_t kind);
/// Room in the message for `size` bytes and their padding, or null if there is no memory.
void *link_space(size_t size);

static inline void link_word(uint32_t word) {
  uint32_t *space = outbox.length < outbox.capacity ? &outbox.words[outbox.length++] : link_space(sizeof word);
  if (space) *space = word;
}

/// Ends a call that has no reply. It is sent once enough have gathered.
void link_end(void);
void link_flush(void);

/// Ends a request, and waits for the body of its reply, which lasts until the next. Null if the link is lost.
const uint32_t *link_exchange(void);
/// Ends a frame. The program may run ahead of the renderer: by one frame, if the screen has a refresh rate.
void link_present(bool drops_alpha);
