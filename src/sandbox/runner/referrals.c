/*
 * Decides the system calls that the filter passes to the runner. Honest programs make these calls, but they are safe
 * only with the runner's help. Each decision uses only registers, which the caller cannot change meanwhile.
 */
#include "runner.h"
#include <sys/ioctl.h>

/* The kernel's `struct seccomp_notif`, `seccomp_notif_resp` and `seccomp_notif_addfd`. */
typedef struct {
  uint64_t id;
  uint32_t thread, flags;
  int32_t call;
  uint32_t architecture;
  uint64_t address, arguments[6];
} Referral;

typedef struct {
  uint64_t id;
  int64_t result;
  int32_t error;
  uint32_t flags;
} Decision;

typedef struct {
  uint64_t id;
  uint32_t flags, fd, new_fd, new_fd_flags;
} AddedFile;

#define RECEIVE_REFERRAL _IOWR('!', 0, Referral)
#define SEND_DECISION _IOWR('!', 1, Decision)
#define ADD_FILE _IOW('!', 3, AddedFile)
#define LET_THROUGH ((Decision){.flags = 1})
#define REFUSE(cause) ((Decision){.error = -(cause)})

/* `tmpfile` always asks for /tmp, which is closed. A file with no name can as well lie in the program's own folder. */
static Decision open_unnamed_file(int listener, uint64_t id, const Program *program, int flags) {
  int fd = openat(program->folder, ".", O_TMPFILE | O_EXCL | O_CLOEXEC | (flags & (O_ACCMODE | O_APPEND)), 0600);
  int added = fd < 0 ? -1 : ioctl(listener, ADD_FILE, &(AddedFile){id, 0, fd, 0, flags & O_CLOEXEC});
  Decision decision = added < 0 ? REFUSE(errno) : (Decision){.result = added};
  close_once(&fd);
  return decision;
}

/* Shared pages can be kept without being resident, so their whole size counts until none is mapped. */
static Decision map_shared_memory(Program *program, pid_t thread, uint64_t bytes) {
  if (bytes > (uint64_t)UNLIMITED) return REFUSE(ENOMEM);
  bool is_alone = !program->spec->is_tool && field(read_entry(thread, "status"), "\nThreads:") == 1;
  if (is_alone && !maps_shared_memory(thread)) program->shared_kib = 0;
  program->shared_kib = LESSER(program->shared_kib + (int64_t)(bytes + 1023) / 1024, UNLIMITED);
  program->memory_kib = GREATER(program->memory_kib, program->shared_kib);
  return LET_THROUGH;
}

static bool count_if_pipe(int folder, const char *name, void *count) {
  struct stat file;
  *(int *)count += !fstatat(folder, name, &file, 0) && (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode));
  return true;
}

static Decision make_pipe(pid_t thread) {
  int count = 0;
  return list_entry(thread, "fd", count_if_pipe, &count) && count + 2 <= SOLUTION_PIPES ? LET_THROUGH : REFUSE(EMFILE);
}

static pid_t process_of(pid_t thread) { return field(read_entry(thread, "status"), "\nTgid:"); }

static Decision decide_referral(int listener, const Referral *referral, Program *program) {
  const uint64_t *arguments = referral->arguments;
  switch (referral->call) {
#ifdef SYS_open
  case SYS_open:
    return open_unnamed_file(listener, referral->id, program, arguments[1]);
  case SYS_pipe:
#endif
  case SYS_pipe2:
  case SYS_socketpair:
    return make_pipe(referral->thread);
  case SYS_openat:
    return open_unnamed_file(listener, referral->id, program, arguments[2]);
  case SYS_mmap:
    return map_shared_memory(program, referral->thread, arguments[1]);
  case SYS_prlimit64:
    return (pid_t)arguments[0] == process_of(referral->thread) ? LET_THROUGH : REFUSE(EPERM);
  default:
    return REFUSE(EPERM);
  }
}

void answer_referral(int listener, Program *programs, int count) {
  Referral referral = {0};
  if (ioctl(listener, RECEIVE_REFERRAL, &referral)) return; /* The caller has ended. */
  Decision decision = REFUSE(EPERM);
  for (Program *program = programs; program < programs + count; program++)
    if (program->running && program->pid == getpgid(referral.thread))
      decision = decide_referral(listener, &referral, program);
  decision.id = referral.id;
  ioctl(listener, SEND_DECISION, &decision);
}
