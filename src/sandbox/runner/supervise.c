/* Waits on a job's programs, their pipes and the client at once, until every program has ended. */
#include "runner.h"
#include <sys/signalfd.h>

static int signals;
static bool is_exiting;

bool watch_signals(void) {
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL); /* Programs would inherit an ignored one. */
  sigset_t watched;
  sigemptyset(&watched);
  const int numbers[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGPIPE};
  for (size_t i = 0; i < COUNT(numbers); i++) sigaddset(&watched, numbers[i]);
  return !sigprocmask(SIG_SETMASK, &watched, NULL) && (signals = signalfd(-1, &watched, SFD_CLOEXEC)) >= 0;
}

static void take_signal(void) {
  struct signalfd_siginfo taken;
  if (read(signals, &taken, sizeof taken) <= 0) return;
  if (taken.ssi_signo != SIGCHLD && taken.ssi_signo != SIGPIPE) is_exiting = true;
}

/* False when the runner should exit instead. */
bool await_request(void) {
  while (!is_exiting) {
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {signals, POLLIN, 0}};
    if (!poll(sources, COUNT(sources), 0)) {
      send_replies();
      poll(sources, COUNT(sources), -1);
    }
    if (sources[1].revents) take_signal();
    else if (sources[0].revents) return true;
  }
  return false;
}

/* True if the client cancels the running job or has died. If it sent another job instead, that job is returned. */
static bool read_cancellation(void) {
  Request request;
  if (!read_request(&request)) return is_exiting = true;
  bool is_job = request.count;
  free_request(&request);
  if (is_job) reply("returned");
  return !is_job;
}

static bool reap(Program *program, pid_t whom) {
  int status;
  struct rusage used;
  pid_t pid = wait4(whom, &status, 0, &used);
  if (pid < 0 || !program) return false;
  if (pid == program->pid) program->status = status;
  program->reaped_cpu += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000 * MS;
  program->reaped_cpu += used.ru_utime.tv_usec + used.ru_stime.tv_usec;
  program->memory_kib = GREATER(program->memory_kib, used.ru_maxrss);
  return true;
}

/* The leader is reaped only after its group is signalled, so that the group's id cannot have been reused. */
static void end(Program *program, const char *reason) {
  take_last_look(program);
  kill(-program->pid, SIGKILL);
  kill(program->pid, SIGKILL);
  reap(program, program->pid);
  while (reap(program, -program->pid)) continue;
  program->killed_for = reason;
  program->running = false;
}

static void reap_exited(Program *programs, int count) {
  /* Bounded, since a tool can make orphans as fast as they are reaped. */
  for (int reaped = 0; reaped < MAX_TASKS; reaped++) {
    siginfo_t exited = {0};
    if (waitid(P_ALL, 0, &exited, WEXITED | WNOHANG | WNOWAIT) || !exited.si_pid) return;
    Program *owner = NULL;
    for (Program *p = programs; p < programs + count; p++)
      if (p->running && (p->pid == exited.si_pid || p->pid == getpgid(exited.si_pid))) owner = p;
    if (owner && owner->pid == exited.si_pid) end(owner, NULL);
    else reap(owner, exited.si_pid);
  }
  raise(SIGCHLD);
}

/* Sleeps until something happens or it is time to check the limits. True if the job is cancelled. */
static bool serve_events(Program *programs, int count, Link *links, bool listens) {
  enum { CLIENT, SIGNALS, LISTENERS, ERRORS = LISTENERS + 2, LINKS = ERRORS + 2, SOURCE_COUNT = LINKS + 2 };
  struct pollfd sources[SOURCE_COUNT] = {{listens ? STDIN_FILENO : -1, POLLIN, 0}, {signals, POLLIN, 0}};
  int64_t due = INT64_MAX;
  for (int i = 0; i < 2; i++) {
    sources[LISTENERS + i] = (struct pollfd){referral_listener(i), POLLIN, 0};
    sources[ERRORS + i] = (struct pollfd){i < count ? programs[i].errors.fd : -1, POLLIN, 0};
    sources[LINKS + i] = links ? link_interest(&links[i]) : (struct pollfd){-1, 0, 0};
    if (i < count && programs[i].running) due = LESSER(due, programs[i].next_look);
  }
  int64_t delay = due - now();
  poll(sources, SOURCE_COUNT, delay > 0 ? (delay + MS - 1) / MS : 0);
  for (int i = 0; i < 2; i++) {
    if (sources[LISTENERS + i].revents & POLLIN) answer_referral(sources[LISTENERS + i].fd, programs, count);
    if (sources[ERRORS + i].revents) drain(&programs[i].errors);
    if (sources[LINKS + i].revents) serve_link(&links[i]);
  }
  if (sources[SIGNALS].revents) {
    take_signal();
    reap_exited(programs, count);
  }
  return (sources[CLIENT].revents && read_cancellation()) || is_exiting;
}

/* Why a running program must end now, or NULL. */
static const char *reason_to_end(Program *program, Dialogue *dialogue) {
  bool is_look_due = now() >= program->next_look;
  if (!dialogue) return is_look_due ? look(program, NULL) : NULL;
  if (is_look_due) {
    const char *passed = look(program, program->is_interactor ? dialogue->solution : dialogue->interactor);
    if (passed && program->is_interactor && !strcmp(passed, "cpu") && is_overworked(dialogue)) return "overworked";
    if (passed) return passed;
    notice_closed_output(&dialogue->links[program->is_interactor], program->pid);
  }
  return program->is_interactor ? reason_to_end_interactor(dialogue) : reason_to_end_solution(dialogue);
}

/* Gives the index of the program that ended first. */
int supervise(const Request *request, Program *programs, Link *links) {
  int first = -1, count = request->count;
  int64_t first_look = programs[0].next_look;
  Dialogue *dialogue = links ? &(Dialogue){.solution = programs, .interactor = programs + 1, .links = links} : NULL;
  while (programs[0].running || programs[count - 1].running) {
    /* A long job must not delay the replies to earlier jobs, or the jobs that wait behind it. */
    bool is_long = now() >= first_look;
    if (is_long) send_replies();
    bool cancelled = serve_events(programs, count, links, is_long || !request->is_followed);
    /* Where both have ended, neither can have noticed the other. The interactor then counts as the first. */
    for (int i = count - 1; i >= 0; i--) {
      Program *program = &programs[i];
      if (program->running) {
        const char *reason = cancelled ? "cancelled" : reason_to_end(program, dialogue);
        if (!reason) continue;
        end(program, reason);
      }
      if (first < 0) first = i;
      if (!links || links[!i].reader_ended) continue;
      if (!program->is_interactor) note_solution_ended(dialogue);
      leave_links(links, i);
    }
  }
  return first;
}
