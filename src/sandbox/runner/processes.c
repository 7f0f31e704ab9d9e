/* Reads what live processes use from /proc. They come and go meanwhile, so what cannot be read counts as nothing. */
#include "runner.h"

typedef struct {
  const Program *program;
  bool survey;
  /* A live thread of the process being read. After the main thread exits, only other threads show memory and files. */
  pid_t live_thread;
  Sample total;
} Sampling;

int open_entry(pid_t pid, const char *name) {
  char path[64];
  sprintf(path, "/proc/%d/%s", pid, name);
  return open(path, O_RDONLY | O_CLOEXEC);
}

/* The text lasts until the next call. */
const char *read_entry(pid_t pid, const char *name) {
  static char text[16384];
  int fd = open_entry(pid, name);
  ssize_t length = read(fd, text, sizeof text - 1);
  close_once(&fd);
  text[GREATER(length, 0)] = 0;
  return text;
}

bool list_entry(pid_t pid, const char *name, bool (*visit)(int, const char *, void *), void *context) {
  int fd = open_entry(pid, name);
  if (fd < 0) return false;
  each_entry(fd, visit, context);
  close(fd);
  return true;
}

int64_t field(const char *text, const char *label) {
  const char *found = strstr(text, label);
  return found ? atoll(found + strlen(label)) : 0;
}

static bool has_memory(pid_t pid) { return strstr(read_entry(pid, "status"), "\nVmRSS:"); }

static int64_t cpu_time(pid_t pid, bool with_children) {
  clockid_t clock;
  struct timespec own = {0};
  if (!clock_getcpuclockid(pid, &clock)) clock_gettime(clock, &own);
  long long user = 0, system = 0;
  const char *after_name = with_children ? strrchr(read_entry(pid, "stat"), ')') : NULL;
  if (after_name) sscanf(after_name, ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld", &user, &system);
  return (int64_t)own.tv_sec * 1000 * MS + own.tv_nsec / 1000 + (user + system) * 1000 * MS / sysconf(_SC_CLK_TCK);
}

static int64_t memory_kib(const char *status) {
  int64_t held = field(status, "\nVmRSS:") + field(status, "\nVmSwap:"), tables = field(status, "\nVmPTE:");
  /* Page tables are left out, as on other judges, unless they are larger than all the other memory. */
  return tables > held ? held + tables : held;
}

static bool find_live_thread(int folder, const char *name, void *context) {
  (void)folder;
  Sampling *sampling = context;
  return !has_memory(sampling->live_thread = atoi(name));
}

static bool add_queueing(int folder, const char *name, void *sum) {
  (void)folder;
  long long nanoseconds = 0;
  sscanf(read_entry(atoi(name), "schedstat"), "%*s %lld", &nanoseconds);
  *(int64_t *)sum += nanoseconds / 1000;
  return true;
}

static bool add_if_unlinked(int folder, const char *name, void *context) {
  struct stat file;
  if (!fstatat(folder, name, &file, 0) && S_ISREG(file.st_mode) && !file.st_nlink && atoi(name) > STDERR_FILENO)
    ((Sampling *)context)->total.unlinked.bytes += file.st_blocks * 512;
  return true;
}

static FILE *open_maps(pid_t pid) {
  int fd = open_entry(pid, "maps");
  FILE *maps = fd < 0 ? NULL : fdopen(fd, "r");
  if (!maps) close_once(&fd);
  return maps;
}

/* The whole path is compared, since a program can give its own files any name. */
static bool is_shared_memory(const char *maps_line) {
  const char *path = strchr(maps_line, '/');
  return path && !strcmp(path, "/dev/zero (deleted)\n");
}

/* True also where that cannot be found out. */
bool maps_shared_memory(pid_t pid) {
  FILE *maps = open_maps(pid);
  if (!maps) return true;
  static char line[2 * PATH_MAX];
  bool found = false;
  while (!found && fgets(line, sizeof line, maps)) found = is_shared_memory(line);
  fclose(maps);
  return found;
}

/* A mapping keeps a deleted file alive without telling its size, so each counts as the largest that a file can be. */
static void add_unlinked_mappings(Sampling *sampling) {
  FILE *maps = open_maps(sampling->live_thread);
  if (!maps) return;
  const Spec *spec = sampling->program->spec;
  static char line[2 * PATH_MAX];
  for (unsigned long long inode, previous = 0, files = 0; fgets(line, sizeof line, maps); previous = inode) {
    inode = 0;
    if (strstr(line, " (deleted)\n") && !is_shared_memory(line)) sscanf(line, "%*s %*s %*s %*s %llu", &inode);
    if (!inode || inode == previous) continue;
    /* The first few are not counted: they may be its own executable and libraries, replaced on disk while it runs. */
    if (++files > 16 && files < 1024) sampling->total.unlinked.bytes += spec->output_bytes;
  }
  fclose(maps);
}

static void survey_process(Sampling *sampling, pid_t pid) {
  list_entry(pid, "task", add_queueing, &sampling->total.queued);
  if (!is_confining()) return;
  /* A process that executes an unreadable file gets a /proc entry that even its own user cannot read. */
  pid_t thread = sampling->live_thread;
  if (!list_entry(thread, "fd", add_if_unlinked, sampling) && errno == EACCES && has_memory(thread))
    sampling->total.unlinked.unmeasurable = true;
  add_unlinked_mappings(sampling);
}

static bool may_fork(const Program *program) { return program->spec->is_tool || !is_confining(); }

static bool add_process(pid_t pid, void *context) {
  Sampling *sampling = context;
  Sample *total = &sampling->total;
  total->cpu += cpu_time(pid, may_fork(sampling->program));
  const char *status = read_entry(sampling->live_thread = pid, "status");
  int64_t threads = field(status, "\nThreads:");
  if (threads > 1 && !strstr(status, "\nVmRSS:")) {
    list_entry(pid, "task", find_live_thread, sampling);
    status = read_entry(sampling->live_thread, "status");
  }
  int64_t memory = memory_kib(status), peak = field(status, "\nVmHWM:");
  total->tasks += threads;
  total->memory_kib += memory;
  total->shared_resident_kib += field(status, "\nRssShmem:");
  total->largest_kib = GREATER(total->largest_kib, GREATER(memory, peak));
  if (sampling->survey && total->tasks <= MAX_TASKS) survey_process(sampling, pid);
  return total->tasks <= MAX_TASKS;
}

typedef struct {
  pid_t group;
  bool (*visit)(pid_t pid, void *context);
  void *context;
} GroupVisit;

static bool visit_if_member(int folder, const char *name, void *context) {
  (void)folder;
  const GroupVisit *members = context;
  pid_t pid = atoi(name);
  return pid <= 0 || getpgid(pid) != members->group || members->visit(pid, members->context);
}

static void each_process(bool (*visit)(int, const char *, void *), void *context) {
  int all = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  each_entry(all, visit, context);
  close_once(&all);
}

/* Stops once `visit` is false. */
void each_process_of(const Program *program, bool (*visit)(pid_t pid, void *context), void *context) {
  if (may_fork(program)) each_process(visit_if_member, &(GroupVisit){program->pid, visit, context});
  else visit(program->pid, context);
}

Sample sample(const Program *program, bool survey) {
  Sampling sampling = {program, survey, 0, {0}};
  each_process_of(program, add_process, &sampling);
  return sampling.total;
}

static bool add_process_queueing(pid_t pid, void *sum) {
  list_entry(pid, "task", add_queueing, sum);
  return true;
}

/*
 * How long the program's live threads have waited for a processor. Its other processes are searched for only if a look
 * has seen some, since that search goes through all processes of the machine.
 */
int64_t queueing_time(const Program *program) {
  int64_t sum = 0;
  if (program->last.tasks > 1) each_process_of(program, add_process_queueing, &sum);
  else add_process_queueing(program->pid, &sum);
  return sum;
}

/* Running or on the run queue. */
int64_t runner_busy_time(void) {
  long long running = 0, queued = 0;
  sscanf(read_entry(getpid(), "schedstat"), "%lld %lld", &running, &queued);
  return (running + queued) / 1000;
}

static bool end_if_child(int folder, const char *name, void *ended_any) {
  (void)folder;
  pid_t pid = atoi(name);
  siginfo_t state;
  /* This succeeds only for a child of the runner. A child's id cannot be reused until the child is reaped. */
  if (pid <= 0 || waitid(P_PID, pid, &state, WEXITED | WNOHANG | WNOWAIT)) return true;
  kill(-pid, SIGKILL);
  if (!kill(pid, SIGKILL) && waitpid(pid, NULL, 0) == pid) *(bool *)ended_any = true;
  return true;
}

/*
 * Ends what is left of a job: one side of an interaction whose other side could not start, or unconfined processes that
 * left their group.
 */
void end_leftover_processes(void) {
  siginfo_t state;
  for (bool ended_any = true; ended_any && !waitid(P_ALL, 0, &state, WEXITED | WNOHANG | WNOWAIT);) {
    ended_any = false;
    each_process(end_if_child, &ended_any);
  }
}
