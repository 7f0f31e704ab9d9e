#include "runner.h"

enum { FLOOD_PIPE_BYTES = 1 << 20 };

static void keep(Capture *capture, const char *bytes, size_t length) {
  while (length) {
    bool in_head = capture->total < STDERR_KEPT;
    size_t at = capture->total % STDERR_KEPT, taken = LESSER(length, STDERR_KEPT - at);
    memcpy((in_head ? capture->head : capture->tail) + at, bytes, taken);
    capture->total += taken;
    bytes += taken;
    length -= taken;
  }
}

/* Reads at most one full pipe, so that endless output cannot keep the runner from checking limits. */
void drain(Capture *capture) {
  static char chunk[32768];
  for (size_t round = 0; capture->fd >= 0 && round < FLOOD_PIPE_BYTES / sizeof chunk; round++) {
    ssize_t got = read(capture->fd, chunk, sizeof chunk);
    if (got <= 0) return;
    keep(capture, chunk, got);
    if ((size_t)got < sizeof chunk) return;
    if (!round) fcntl(capture->fd, F_SETPIPE_SZ, FLOOD_PIPE_BYTES);
  }
}

size_t copy_capture(const Capture *capture, char *into) {
  size_t head = LESSER(capture->total, STDERR_KEPT), tail = LESSER(capture->total - head, STDERR_KEPT);
  memcpy(into, capture->head, head);
  for (size_t i = 0; i < tail; i++) into[head + i] = capture->tail[(capture->total - tail + i) % STDERR_KEPT];
  return head + tail;
}
