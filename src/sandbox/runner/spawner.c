/* Installing a seccomp filter takes a third as long as a small program's whole run. So each profile has a thread that
 * enters its filter once and then makes the children, which inherit it. */
#include "runner.h"
#include <pthread.h>
#include <sched.h>

enum { THREAD_STACK = 256 << 10, CAPABILITY_VERSION = 0x20080522, READ_ANY_FILE = 1 << 2 };

typedef struct {
  bool is_tool, started;
  /* Pipes are used because the kernel wakes a pipe's reader on the writer's processor. */
  int orders[2], reports[2];
} Spawner;

typedef struct {
  int (*main)(void *);
  void *context;
} Order;

typedef struct {
  uint32_t effective, permitted, inheritable;
} Capabilities;

/*
 * Whether the runner has root's right to read other users' folders. It is first called before any child can gain more
 * rights.
 */
bool reads_any_file(void) {
  static int answer = -1;
  Capabilities sets[2] = {0};
  if (answer < 0 && !syscall(SYS_capget, (uint32_t[]){CAPABILITY_VERSION, 0}, sets))
    answer = sets[0].permitted & READ_ANY_FILE;
  return answer > 0;
}

/* Root keeps only the right to read any file, which it needs for its toolchain or cache. Landlock still applies. */
bool drop_capabilities(void) {
  uint32_t header[] = {CAPABILITY_VERSION, 0}, kept = reads_any_file() ? READ_ANY_FILE : 0;
  Capabilities sets[2] = {{kept, kept, 0}};
  return !call_with_key(SYS_capset, (long)header, (long)sets, 0);
}

static pid_t clone_child(Order order) {
  static char stack[32768] __attribute__((aligned(16)));
  /*
   * The key is passed twice, because the kernel's fifth argument is either of clone's last two, depending on the
   * processor. musl passes them on only with CLONE_CHILD_SETTID. That flag makes the kernel write to the key as if it
   * were an address. The write fails, and the kernel ignores the failure.
   */
  const int flags = CLONE_VM | CLONE_VFORK | CLONE_CHILD_SETTID | SIGCHLD;
  void *key = (void *)filter_key();
  return clone(order.main, stack + sizeof stack, flags, order.context, NULL, key, key);
}

static void *serve_orders(void *context) {
  const Spawner *spawner = context;
  bool is_ready = draw_filter_key() && drop_capabilities() && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  int refusal = is_ready && enter_filter(spawner->is_tool) ? 0 : -errno;
  for (Order order; read(spawner->orders[0], &order, sizeof order) == sizeof order;) {
    pid_t report = refusal ? refusal : clone_child(order);
    if (report == -1 && !refusal) report = -errno;
    write(spawner->reports[1], &report, sizeof report);
  }
  abort();
}

static bool start_spawner(Spawner *spawner) {
  if (pipe2(spawner->orders, O_CLOEXEC) || pipe2(spawner->reports, O_CLOEXEC)) return false;
  pthread_t thread;
  pthread_attr_t settings;
  pthread_attr_init(&settings);
  pthread_attr_setstacksize(&settings, THREAD_STACK);
  errno = pthread_create(&thread, &settings, serve_orders, spawner);
  return spawner->started = !errno;
}

/* Returns once the child has executed or ended; until then it shares the runner's memory. */
pid_t make_child(bool is_tool, int (*main)(void *), void *context) {
  static Spawner spawners[] = {{.is_tool = false}, {.is_tool = true}};
  Spawner *spawner = &spawners[is_tool];
  Order order = {main, context};
  if (!is_confining()) return clone_child(order);
  pid_t report;
  if (!(spawner->started || start_spawner(spawner)) || write(spawner->orders[1], &order, sizeof order) < 0 ||
      read(spawner->reports[0], &report, sizeof report) < 0)
    return -1;
  if (report > 0) return report;
  errno = -report;
  return -1;
}
