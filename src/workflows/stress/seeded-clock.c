/* Preloaded into a generator. Its clocks and the system's random bytes then follow from OJPACK_SEED alone. */
#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>

enum { BILLION = 1000000000, TICK_NS = 1000 };

static uint64_t state, now_ns;

/* SplitMix64. */
static uint64_t draw(void) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/* Each reading is later than the last, so that a loop that waits for the clock ends. The seconds fit in an int. */
static uint64_t read_clock(void) {
  if (!now_ns) {
    const char *seed = getenv("OJPACK_SEED");
    state = seed ? strtoull(seed, NULL, 10) : 0;
    now_ns = (uint64_t)BILLION * BILLION + draw() % ((uint64_t)BILLION * BILLION);
  }
  return now_ns += TICK_NS;
}

int clock_gettime(clockid_t id, struct timespec *result) {
  uint64_t ns = read_clock();
  *result = (struct timespec){ns / BILLION, ns % BILLION};
  return 0;
}

int gettimeofday(struct timeval *restrict result, void *restrict zone) {
  uint64_t ns = read_clock();
  *result = (struct timeval){ns / BILLION, ns % BILLION / 1000};
  return 0;
}

time_t time(time_t *result) {
  time_t seconds = read_clock() / BILLION;
  if (result) *result = seconds;
  return seconds;
}

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
  read_clock();
  for (size_t i = 0; i < size; i++) ((unsigned char *)buffer)[i] = draw();
  return size;
}

/* Generators sleep to get a new time(0), so sleeping only moves the clock. */
static int skip_ns(uint64_t ns) {
  now_ns = read_clock() + ns;
  return 0;
}

int clock_nanosleep(clockid_t id, int flags, const struct timespec *wanted, struct timespec *left) {
  uint64_t ns = (uint64_t)wanted->tv_sec * BILLION + wanted->tv_nsec, start = flags & TIMER_ABSTIME ? read_clock() : 0;
  return skip_ns(ns > start ? ns - start : 0);
}

int nanosleep(const struct timespec *wanted, struct timespec *left) { return clock_nanosleep(0, 0, wanted, left); }
int usleep(unsigned microseconds) { return skip_ns(microseconds * 1000ull); }
unsigned sleep(unsigned seconds) { return skip_ns((uint64_t)seconds * BILLION); }
