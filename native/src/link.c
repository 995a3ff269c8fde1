#include "link.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are sent as they lie in memory");

/// A frame with more calls than this starts on its way while the rest are made.
enum { CHUNK_WORDS = 1 << 13, HEADER_WORDS = 2 };
/// Where nobody watches, delay does no harm, and each wait for the renderer costs two wake-ups.
enum { UNWATCHED_FRAMES_AHEAD = 16 };

static const char GONE[] = "the renderer has gone, so nothing more can be drawn";

typedef struct {
  uint32_t *words;
  size_t length, capacity;
} Buffer;

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static enum { UNOPENED, UP, LOST } status;
static int descriptor = -1;
static VGImageFormat screen_format;
static Buffer out, in;
/// Where the unfinished message starts in `out`, and its kind: 0 if there is none.
static size_t message_start;
static uint32_t message_kind;
static bool frame_is_unanswered;

bool lock_library(void) { return pthread_mutex_lock(&mutex) == 0; }

void unlock_library(const bool *held) {
  if (*held) pthread_mutex_unlock(&mutex);
}

static bool lose(const char *reason) {
  if (status != LOST) fprintf(stderr, "libOpenVG: %s\n", reason);
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
  status = LOST;
  return false;
}

const ScreenMode *screen_mode(void) {
  static ScreenMode mode;
  const char *text = getenv("QUEENVG_SCREEN");
  if (mode.width > 0 || (text && sscanf(text, "%dx%d@%d", &mode.width, &mode.height, &mode.refresh_rate) == 3)) {
    return &mode;
  }
  lose("there is no renderer: start this program with `queenvg run -- PROGRAM`");
  return NULL;
}

static bool reserve(Buffer *buffer, size_t words) {
  if (words <= buffer->capacity) return true;
  const size_t capacity = words + words / 2 + CHUNK_WORDS;
  uint32_t *grown = reallocarray(buffer->words, capacity, sizeof *grown);
  if (!grown) return lose("there is no memory left for a call");
  *buffer = (Buffer){grown, buffer->length, capacity};
  return true;
}

void *link_space(size_t size) {
  const size_t words = (size + 3) / 4;
  if (status != UP || !reserve(&out, out.length + words)) return NULL;
  uint32_t *space = out.words + out.length;
  out.length += words;
  if (size % 4 != 0) space[words - 1] = 0;
  return space;
}

void link_word(uint32_t word) {
  uint32_t *space = link_space(sizeof word);
  if (space) *space = word;
}

static void end_message(void) {
  if (status == UP && message_kind) out.words[message_start] = 4 * (out.length - message_start - HEADER_WORDS);
  message_kind = 0;
}

void link_begin(uint32_t kind) {
  if (kind == KIND_CALLS && message_kind == kind) return;
  end_message();
  message_start = out.length;
  message_kind = kind;
  link_word(0);
  link_word(kind);
}

static bool receive_bytes(void *to, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = recv(descriptor, (char *)to + done, size - done, 0);
    if (count > 0) done += count;
    else if (count == 0 || errno != EINTR) return lose(GONE);
  }
  return true;
}

static const uint32_t *receive_reply(void) {
  uint32_t header[HEADER_WORDS];
  if (status != UP || !receive_bytes(header, sizeof header)) return NULL;
  return reserve(&in, header[0] / 4 + 1) && receive_bytes(in.words, header[0]) ? in.words : NULL;
}

/// Programs tear down from signal handlers. One that interrupts the wait carries on from `sent`.
void link_flush(void) {
  static size_t sent;
  end_message();
  while (status == UP && sent < 4 * out.length) {
    const ssize_t count = send(descriptor, (char *)out.words + sent, 4 * out.length - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) sent += count;
    else if (errno == EAGAIN) poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
    else lose(GONE);
  }
  out.length = sent = 0;
}

void link_flush_if_full(void) {
  if (out.length >= CHUNK_WORDS) link_flush();
}

static void settle(void) {
  link_flush();
  if (frame_is_unanswered) receive_reply();
  frame_is_unanswered = false;
}

const uint32_t *link_exchange(void) {
  settle();
  return receive_reply();
}

/// No frame is sent while a reply is owed. The renderer drops what it has not read when a reply finds the program gone.
void link_present(void) {
  static unsigned frames;
  if (frame_is_unanswered) settle();
  link_begin(KIND_PRESENT);
  const bool asks = screen_mode()->refresh_rate > 0 || ++frames % UNWATCHED_FRAMES_AHEAD == 0;
  if (asks) link_begin(KIND_SYNC);
  link_flush();
  frame_is_unanswered = asks;
}

static bool connect_to_renderer(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  const char *path = getenv("QUEENVG_SOCKET");
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path ? path : "");
  descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  return path && connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0;
}

bool link_open(VGImageFormat format) {
  if (status != UNOPENED) return status == UP;
  const ScreenMode *mode = screen_mode();
  if (!mode || !connect_to_renderer()) return lose("the renderer cannot be reached");
  status = UP;
  screen_format = format;

  char hello[128];
  const int length = snprintf(
      hello, sizeof hello,
      "{\"protocol\":%d,\"options\":{\"width\":%d,\"height\":%d,\"format\":%d,\"errors\":\"record\"}}   ",
      PROTOCOL_VERSION, mode->width, mode->height, format);
  // Of the three spaces, as many are sent as fill the last word.
  const size_t size = length / 4 * 4;
  link_begin(KIND_HELLO);
  void *body = link_space(size);
  if (body) memcpy(body, hello, size);
  return link_exchange() != NULL;
}

bool link_is_up(void) { return status == UP; }

VGImageFormat link_screen_format(void) { return screen_format; }
