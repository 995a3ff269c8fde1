// Programs tear down from signal handlers, so a call may start while another is half written, half sent or unanswered.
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
enum { CHUNK_WORDS = 1 << 14, HEADER_WORDS = 2 };
/// Where nobody watches, delay does no harm, and each wait for the renderer costs two wake-ups.
enum { UNWATCHED_FRAMES_AHEAD = 16 };

static const char GONE[] = "the renderer has gone, so nothing more can be drawn";

Buffer outbox;
static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static enum { UNOPENED, UP, LOST } status;
static int descriptor = -1;
static VGImageFormat screen_format;
static Buffer inbox;
/// Where the unfinished message starts in the outbox, and its kind: 0 if there is none.
static size_t message_start;
static uint32_t message_kind;
/// How much of the outbox is complete. More than that is a call that is being written, or was interrupted.
static size_t whole_length;
static unsigned replies_owed;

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
  if (mode.width > 0) return &mode;
  const char *text = getenv("QUEENVG_SCREEN");
  if (text && sscanf(text, "%dx%d@%d,%d", &mode.width, &mode.height, &mode.refresh_rate, &mode.can_drop_alpha) == 4) {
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
  if (!reserve(&outbox, outbox.length + words)) return NULL;
  uint32_t *space = outbox.words + outbox.length;
  outbox.length += words;
  if (size % 4 != 0) space[words - 1] = 0;
  return space;
}

static void drop_interrupted_call(void) {
  outbox.length = whole_length;
  if (message_start >= whole_length) message_kind = 0;
}

static void end_message(void) {
  if (status == UP && message_kind) outbox.words[message_start] = 4 * (outbox.length - message_start - HEADER_WORDS);
  message_kind = 0;
}

void link_begin(uint32_t kind) {
  drop_interrupted_call();
  if (kind == KIND_CALLS && message_kind == kind) return;
  end_message();
  message_start = outbox.length;
  message_kind = kind;
  link_word(0);
  link_word(kind);
}

void link_end(void) {
  whole_length = outbox.length;
  if (whole_length >= CHUNK_WORDS) link_flush();
}

void link_flush(void) {
  static size_t sent;
  drop_interrupted_call();
  end_message();
  while (status == UP && sent < 4 * outbox.length) {
    const ssize_t count =
        send(descriptor, (char *)outbox.words + sent, 4 * outbox.length - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) sent += count;
    else if (errno == EAGAIN) poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
    else lose(GONE);
  }
  outbox.length = whole_length = sent = 0;
}

static void send_request(void) {
  replies_owed++;
  link_end();
  link_flush();
}

static bool receive_bytes(void *to, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = recv(descriptor, (char *)to + done, size - done, 0);
    if (count > 0) done += count;
    else if (count == 0 || errno != EINTR) return lose(GONE);
  }
  return true;
}

/// Reads every reply that is owed, and leaves the last in the inbox. Returns `link_is_up()`.
static bool settle(void) {
  for (uint32_t header[HEADER_WORDS]; status == UP && replies_owed > 0; replies_owed--) {
    if (receive_bytes(header, sizeof header) && reserve(&inbox, header[0] / 4 + 1)) receive_bytes(inbox.words, header[0]);
  }
  return status == UP;
}

const uint32_t *link_exchange(void) {
  send_request();
  return settle() ? inbox.words : NULL;
}

/// No frame is sent while a reply is owed. The renderer drops what it has not read when a reply finds the program gone.
void link_present(bool drops_alpha) {
  static unsigned frames;
  if (replies_owed > 0) {
    link_flush();
    settle();
  }
  link_begin(KIND_PRESENT);
  if (drops_alpha) link_word(true);
  link_end();
  if (screen_mode()->refresh_rate > 0 || ++frames % UNWATCHED_FRAMES_AHEAD == 0) {
    link_begin(KIND_SYNC);
    send_request();
  } else {
    link_flush();
  }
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
