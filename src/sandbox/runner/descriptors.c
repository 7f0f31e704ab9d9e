#include "runner.h"

static int held[512];
static size_t held_count;

void close_once(int *fd) {
  if (*fd >= 0) close(*fd);
  *fd = -1;
}

/* Keeps a descriptor open, only so that its inode stays in memory. Once `held` is full, it is closed at once. */
void hold_open(int fd) {
  if (fd >= 0 && held_count < COUNT(held)) held[held_count++] = fd;
  else close_once(&fd);
}

void close_held(void) {
  while (held_count) close(held[--held_count]);
}
