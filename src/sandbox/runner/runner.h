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
enum { MS = 1000, MAX_TASKS = 512, STDERR_KEPT = 8192, SHORT_OUTPUT = 4096, SCOPED_SIGNALS_ABI = 6 };
/*
 * The buffers of pipes and sockets do not count as resident memory, so a solution may hold only this many of their
 * ends.
 */
enum { SOLUTION_PIPES = 128 };

/* `items` ends with NULL, unless it is empty. */
typedef struct {
  char **items;
  size_t count;
} Strings;

typedef struct {
  bool is_tool, wants_tmp, returns_output;
  Strings argv, env, read, write;
  char *folder, *borrowed_folder, *cwd, *stdin_path, *stdout_path;
  int64_t cpu, wall, memory_kib, output_bytes, folder_bytes;
  /* For an interactor: bit n is set where exit code n rejects the solution, which then need not run on. */
  int64_t rejecting;
  /* Where not 0, it runs on one processor only: this number, modulo the count of those allowed. */
  int64_t processor;
} Spec;

typedef enum { PROBE, PROBE_TMP, CONFINE, RUN, INTERACT, SPAWN, PROCEED, CANCEL } Verb;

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
  /* The runner also holds the pipe's writing end, so that a program's exit wakes the runner only once. */
  int fd, writer;
  int64_t total;
  char head[STDERR_KEPT], tail[STDERR_KEPT];
} Capture;

typedef struct {
  int64_t bytes, files, cut_short;
  bool unmeasurable;
} DiskUse;

/* What a program's live processes use at one moment. */
typedef struct {
  int64_t cpu, memory_kib, largest_kib, shared_resident_kib, tasks, queued;
  DiskUse unlinked;
} Sample;

typedef struct {
  const Spec *spec;
  pid_t pid;
  bool is_interactor, running;
  /* `tmp` is its private /tmp, or -1. */
  int input, output, folder, tmp;
  Capture errors;
  DiskUse disk_before, disk;
  Sample last;
  int64_t started, next_look, next_survey, surveyed_queued;
  /* Time on the run queue, and time that does not count because its interactive partner took it. */
  int64_t queued, excused;
  /* While a solution floods the interactor, the interactor's CPU time does count: `flood_cpu` of `partner_cpu`. */
  bool is_flooding;
  int64_t partner_cpu, flood_cpu;
  /* The size of its anonymous shared mappings. */
  int64_t shared_kib;
  /* Where the runner relays its conversation, the runner's busy time at the start; otherwise 0. */
  int64_t relayed_since;
  int64_t reaped_cpu, cpu, wall, memory_kib, output_bytes;
  int status;
  const char *killed_for;
  /* Its whole output, where that goes in the reply. */
  const char *returned_output;
} Program;

/* One direction of an interaction. The runner holds `writer_end` and `reader_end` until their program has ended. */
typedef struct {
  int writer_end, source, sink, reader_end;
  const char *mark;
  bool reader_ended;
  /* Bytes written after the reader has ended, and the number of such bytes at which the pipe is broken. */
  int64_t discarded, discard_limit;
  size_t length, sent;
  char pending[16384];
} Link;

/* A program's state is the last one in this list that any of its threads is in. */
typedef enum { BLOCKED, BLOCKED_ON_PIPE, ACTIVE } Activity;

typedef struct {
  Activity activity;
  /* How often its threads have gone to sleep. */
  int64_t switches;
} Waiting;

/* An interaction, and what the last check of it saw. */
typedef struct {
  Program *solution, *interactor;
  Link *links;
  int64_t next_check, cpu, switches, written, discarded;
  int stuck_checks, talking_checks;
  /* The interactor's CPU time when the solution last wrote, and its `own_time` when the solution ended. */
  int64_t cpu_at_query, interactor_time_at_end;
  bool solution_failed, interactor_may_hang;
} Dialogue;

/* job.c */
bool run_job(const Request *request);

/* output.c */
bool open_output(Program *program);
bool hand_over_output(Program *program);

/* fault.c */
bool fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *first_fault(void);

/* descriptors.c */
void close_once(int *fd);
void hold_open(int fd);
void close_held(void);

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
int referral_listener(bool is_tool);

/* referrals.c */
void answer_referral(int listener, Program *programs, int count);

/* tmp.c */
bool has_private_tmp(void);
bool lend_private_tmp(Program *program);
bool enter_private_tmp(void);
bool has_used_tmp(const Program *program);
bool take_back_private_tmp(const Program *program);

/* spawner.c */
bool reads_any_file(void);
bool drop_capabilities(void);
pid_t make_child(bool is_tool, int (*main)(void *), void *context);

/* supervise.c */
bool watch_signals(void);
bool await_request(void);
int supervise(const Request *request, Program *programs, Link *links);

/* dialogue.c */
const char *reason_to_end_solution(Dialogue *dialogue);
const char *reason_to_end_interactor(Dialogue *dialogue);
bool is_overworked(const Dialogue *dialogue);
void note_solution_ended(Dialogue *dialogue);

/* waiting.c */
Waiting inspect_waiting(const Program *program, int64_t horizon);

/* limits.c */
int64_t now(void);
int64_t own_time(const Program *program);
bool was_ended_for(const Program *program, const char *reason);
void begin_watch(Program *program);
const char *look(Program *program, const Program *partner);
void take_last_look(Program *program);
void finish_measuring(Program *program);

/* processes.c */
int open_entry(pid_t pid, const char *name);
const char *read_entry(pid_t pid, const char *name);
bool list_entry(pid_t pid, const char *name, bool (*visit)(int, const char *, void *), void *context);
int64_t field(const char *text, const char *label);
void each_process_of(const Program *program, bool (*visit)(pid_t pid, void *context), void *context);
bool maps_shared_memory(pid_t pid);
Sample sample(const Program *program, bool survey);
int64_t queueing_time(const Program *program);
int64_t runner_busy_time(void);
void end_leftover_processes(void);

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
bool is_full(const Link *link);
bool has_unread_bytes(const Link *link);
bool has_bytes_to_relay(const Link links[2]);
void notice_closed_output(Link *link, pid_t writer);
void leave_links(Link links[2], int side);
void close_links(Link links[2]);
