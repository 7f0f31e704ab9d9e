/* The runner starts, confines, measures and ends programs, one job at a time, for the client in ../runner.ts.
 * It declares what it needs of the kernel itself, so that it builds with old headers and runs on new kernels. */
#pragma once
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

/* Times are in microseconds throughout. No limit is above UNLIMITED, so sums and small multiples cannot overflow. */
#define UNLIMITED ((int64_t)1 << 52)
enum { MS = 1000, MAX_TASKS = 512, STDERR_KEPT = 8192, SCOPED_SIGNALS_ABI = 6 };

/* `items` ends with NULL, unless it is empty. */
typedef struct {
  char **items;
  size_t count;
} Strings;

typedef struct {
  bool is_tool;
  Strings argv, env, read, write;
  char *folder, *borrowed_folder, *cwd, *stdin_path, *stdout_path;
  int64_t cpu, wall, memory_kib, output_bytes, folder_bytes;
  /* For an interactor: bit n is set where exit code n rejects the solution, which then need not run on. */
  int64_t rejecting;
  /* Where not 0, it keeps to one of the allowed processors: this one, counting round them. */
  int64_t processor;
} Spec;

typedef enum { PROBE, CONFINE, RUN, INTERACT, SPAWN, PROCEED, CANCEL } Verb;

/* Its strings point into `frame`. */
typedef struct {
  Verb verb;
  /* The next job has been sent with it. */
  bool is_followed;
  char *frame, *transcript;
  Strings system;
  Spec specs[2];
  int count;
} Request;

/* The start and the end of a stream. `tail` is a ring. */
typedef struct {
  int fd;
  int64_t total;
  char head[STDERR_KEPT], tail[STDERR_KEPT];
} Capture;

typedef struct {
  int64_t bytes, files, cut_short;
  bool unmeasurable;
} DiskUse;

/* What a program's live processes use at one moment. */
typedef struct {
  int64_t cpu, memory_kib, largest_kib, tasks, queued;
  DiskUse unlinked;
} Sample;

typedef struct {
  const Spec *spec;
  pid_t pid;
  bool is_interactor, running;
  int input, output, folder;
  Capture errors;
  DiskUse disk_before;
  Sample last;
  int64_t started, next_look, next_survey, surveyed_queued;
  /* Time on the run queue, and time that is not held against it because it was an interactive partner's. */
  int64_t queued, excused;
  /* Where the runner relays its conversation, the runner's busy time at the start; otherwise 0. */
  int64_t relayed_since;
  int64_t reaped_cpu, cpu, wall, memory_kib, output_bytes;
  int status;
  const char *killed_for;
} Program;

/* One direction of an interaction. The runner holds `writer_end` and `reader_end` until their program has ended. */
typedef struct {
  int writer_end, source, sink, reader_end;
  const char *mark;
  bool reader_ended;
  int64_t discarded;
  size_t length, sent;
  char pending[16384];
} Link;

/* job.c */
bool run_job(const Request *request);
bool fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
int until_job_ends(int fd);
void close_once(int *fd);

/* protocol.c */
bool read_request(Request *request);
void free_request(Request *request);
void reply(const char *format, ...) __attribute__((format(printf, 1, 2)));
void note_ended(const Program *programs, int count, int first);
void send_replies(void);

/* launch.c */
bool launch(Program *program);
int64_t stack_shortfall(const Spec *spec);

/* landlock.c */
int landlock_abi(void);
bool confine_from_now_on(const Strings *system);
bool is_confining(void);
int build_ruleset(const Program *program);
bool enter_ruleset(int ruleset);

/* seccomp.c */
bool has_seccomp(void);
bool draw_filter_key(void);
uint64_t filter_key(void);
long call_with_key(long call, long a, long b, long c);
bool enter_filter(bool is_tool);
bool filter_signals(void);

/* spawner.c */
pid_t make_child(bool is_tool, int (*main)(void *), void *context);

/* supervise.c */
bool watch_signals(void);
bool await_request(void);
int supervise(const Request *request, Program *programs, Link *links);

/* limits.c */
int64_t now(void);
void begin_watch(Program *program);
const char *look(Program *program, const Program *partner);
void take_last_look(Program *program);
void settle(Program *program);

/* processes.c */
Sample sample(const Program *program, bool survey);
int64_t runner_busy_time(void);
void end_strays(void);

/* folder.c */
bool each_entry(int folder, bool (*visit)(int folder, const char *name, void *context), void *context);
DiskUse disk_use(const Program *program);
bool empty_folder(int folder);
bool is_disk_full(const Program *program);

/* capture.c */
void drain(Capture *capture);
size_t copy_capture(const Capture *capture, char *into);

/* link.c */
bool open_links(Link links[2], const char *transcript_path);
struct pollfd link_interest(const Link *link);
void serve_link(Link *link);
void notice_closed_output(Link *link, pid_t writer);
void leave_links(Link links[2], int side);
void close_links(Link links[2]);
