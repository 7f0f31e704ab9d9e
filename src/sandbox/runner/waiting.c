/* Finds out from /proc whether a program's threads are all blocked, with no timer to wake them.
 * What cannot be read counts as active, which leaves the program to its wall limit. */
#include "runner.h"
#include "syscalls.h"

/* The JVM's own threads wake on timers, but never read or print. The kernel keeps 15 bytes of a name. */
static const char *const jvm_threads[] = {"VM Thread",       "VM Periodic Tas", "C1 CompilerThre", "C2 CompilerThre",
                                          "Monitor Deflati", "Common-Cleaner",  "Sweeper thread",  "Service Thread",
                                          "G1 ",             "GC Thread#"};

typedef struct {
  int64_t horizon;
  Waiting found;
} Inspection;

static bool is_jvm_thread(const char *status) {
  const char *name = status + strlen("Name:\t");
  for (size_t i = 0; *status && i < COUNT(jvm_threads); i++)
    if (!strncmp(name, jvm_threads[i], strlen(jvm_threads[i]))) return true;
  return false;
}

static bool is_pipe(pid_t thread, int fd) {
  char path[64];
  struct stat file;
  sprintf(path, "/proc/%d/fd/%d", thread, fd);
  return !stat(path, &file) && S_ISFIFO(file.st_mode);
}

/* `address` points to a time-out in the thread's memory, whose first field is seconds. Null means no time-out. */
static bool is_past_horizon(pid_t thread, uint64_t address, int64_t horizon) {
  if (!address) return true;
  int64_t seconds = 0;
  int memory = open_entry(thread, "mem");
  pread(memory, &seconds, sizeof seconds, address);
  close_once(&memory);
  return seconds > horizon / (1000 * MS);
}

static bool is_long_wait(int milliseconds, int64_t horizon) {
  return milliseconds < 0 || milliseconds > horizon / MS;
}

static Activity activity_of(pid_t thread, bool belongs_to_jvm, int64_t horizon) {
  enum { FUTEX_OPERATION = 0x7f, RELATIVE_WAIT = 0 };
  long call;
  unsigned long long argument[5];
  const char *text = read_entry(thread, "syscall");
  if (sscanf(text, "%ld %llx %llx %llx %llx %llx", &call, argument, argument + 1, argument + 2, argument + 3,
             argument + 4) != 6)
    return ACTIVE;
  switch (call) {
  case SYS_read:
  case SYS_readv:
  case SYS_write:
  case SYS_writev:
    return is_pipe(thread, argument[0]) ? BLOCKED_ON_PIPE : ACTIVE;
  ON_X86(case SYS_epoll_wait:)
  case SYS_epoll_pwait:
    return is_long_wait(argument[3], horizon) ? BLOCKED_ON_PIPE : ACTIVE;
  ON_X86(case SYS_poll: return is_long_wait(argument[2], horizon) ? BLOCKED_ON_PIPE : ACTIVE;)
  case SYS_ppoll:
    return is_past_horizon(thread, argument[2], horizon) ? BLOCKED_ON_PIPE : ACTIVE;
  ON_X86(case SYS_select:)
  case SYS_pselect6:
    return is_past_horizon(thread, argument[4], horizon) ? BLOCKED_ON_PIPE : ACTIVE;
  case SYS_futex:
    if (belongs_to_jvm || !argument[3]) return BLOCKED;
    bool is_relative = (argument[1] & FUTEX_OPERATION) == RELATIVE_WAIT;
    return is_relative && is_past_horizon(thread, argument[3], horizon) ? BLOCKED : ACTIVE;
  case SYS_nanosleep:
  case SYS_clock_nanosleep:
    return belongs_to_jvm ? BLOCKED : ACTIVE;
  ON_X86(case SYS_pause:)
  case SYS_wait4:
  case SYS_waitid:
    return BLOCKED;
  default:
    return ACTIVE;
  }
}

static bool inspect_thread(int folder, const char *name, void *context) {
  (void)folder;
  Inspection *inspection = context;
  const char *status = read_entry(atoi(name), "status");
  if (strstr(status, "\nState:\tZ")) return true;
  bool belongs_to_jvm = is_jvm_thread(status);
  if (!belongs_to_jvm) inspection->found.switches += field(status, "\nvoluntary_ctxt_switches:");
  Activity activity = activity_of(atoi(name), belongs_to_jvm, inspection->horizon);
  inspection->found.activity = GREATER(inspection->found.activity, activity);
  return activity != ACTIVE;
}

static bool note_timer_file(int folder, const char *name, void *found) {
  char target[32] = {0};
  readlinkat(folder, name, target, sizeof target - 1);
  *(bool *)found |= !strcmp(target, "anon_inode:[timerfd]");
  return true;
}

/* /proc does not show alarm(), only a handler for it. A handler for every signal, as in Go, does not count. */
static bool may_have_timer(pid_t pid) {
  const uint64_t alarm = 1 << (SIGALRM - 1), other = 1 << (SIGVTALRM - 1);
  const char *line = strstr(read_entry(pid, "status"), "\nSigCgt:");
  uint64_t handled = line ? strtoull(line + strlen("\nSigCgt:"), NULL, 16) : 0;
  bool found = (handled & (alarm | other)) == alarm || *read_entry(pid, "timers");
  list_entry(pid, "fd", note_timer_file, &found);
  return found;
}

static bool inspect_process(pid_t pid, void *context) {
  Inspection *inspection = context;
  if (!list_entry(pid, "task", inspect_thread, inspection) || may_have_timer(pid)) inspection->found.activity = ACTIVE;
  return inspection->found.activity != ACTIVE;
}

/* A time-out longer than `horizon` counts as none. */
Waiting inspect_waiting(const Program *program, int64_t horizon) {
  Inspection inspection = {horizon, {BLOCKED, 0}};
  each_process_of(program, inspect_process, &inspection);
  return inspection.found;
}
