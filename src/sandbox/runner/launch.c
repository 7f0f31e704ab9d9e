/*
 * Starts a program. The child shares the runner's memory until it executes the program. That is quick, and lets the
 * child report a set-up failure in a variable, which the program itself cannot fake.
 */
#include "runner.h"
#include <sched.h>
#include <sys/sysinfo.h>

enum {
  /* Far past the memory limit, so that resident size decides for a huge local array or endless recursion. */
  STACK_SLACK = 1 << 30,
  UNLIMITED_MEMORY_STACK = 256 << 20,
  OPEN_FILES = 1024,
  /* Unlike a core limit of 0, a limit of 1 also stops the system's crash reporter, which takes seconds. */
  NO_CORE = 1,
};

typedef struct {
  const Program *program;
  pid_t runner;
  int ruleset;
  const char *failed_step;
  int cause;
} Child;

static struct sysinfo machine(void) {
  struct sysinfo facts = {0};
  sysinfo(&facts);
  return facts;
}

/* Every thread's stack gets this size too, and the kernel maps nothing larger than the machine's memory. */
static int64_t stack_bytes(const Spec *spec) {
  if (spec->memory_kib == UNLIMITED) return UNLIMITED_MEMORY_STACK;
  static struct sysinfo facts;
  if (!facts.totalram) facts = machine();
  return LESSER(spec->memory_kib * 1024 + STACK_SLACK, (int64_t)facts.totalram / 4 * 3 * facts.mem_unit) & ~0xffff;
}

/* The stack's size where the caller's own hard limit holds it below what the program should have; otherwise 0. */
int64_t stack_shortfall(const Spec *spec) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  int64_t wanted = LESSER(stack_bytes(spec), spec->memory_kib * 1024);
  bool is_short = stack.rlim_max != RLIM_INFINITY && (int64_t)stack.rlim_max < wanted;
  return is_short && !spec->is_tool ? stack.rlim_max : 0;
}

static bool limit(int resource, int64_t value) {
  static struct rlimit inherited[RLIM_NLIMITS];
  if (!inherited[resource].rlim_max) getrlimit(resource, &inherited[resource]);
  struct rlimit bounds = inherited[resource];
  bounds.rlim_cur = LESSER((rlim_t)value, bounds.rlim_max);
  /* Solutions often raise their own stack limit, and some check that it worked. */
  if (resource != RLIMIT_STACK) bounds.rlim_max = bounds.rlim_cur;
  return !setrlimit(resource, &bounds);
}

static bool set_limits(const Spec *spec) {
  /* If the runner is not asked about each new pipe, the limit on open files must bound the number of pipes. */
  int files = spec->is_tool || !is_confining() || referral_listener(false) >= 0 ? OPEN_FILES : SOLUTION_PIPES;
  /* The limits on CPU time and tasks matter only if the runner is starved or dead. One extra byte of output
   * is let through, to tell a program that was stopped from one that wrote exactly its limit. */
  return limit(RLIMIT_STACK, stack_bytes(spec)) && limit(RLIMIT_FSIZE, spec->output_bytes + 1) &&
         limit(RLIMIT_CORE, NO_CORE) && limit(RLIMIT_NOFILE, files) &&
         limit(RLIMIT_NPROC, machine().procs + 8 * MAX_TASKS) &&
         (spec->cpu == UNLIMITED || limit(RLIMIT_CPU, spec->cpu / (1000 * MS) + 5));
}

static bool reset_signals(bool ignores_sigpipe) {
  sigset_t none;
  sigemptyset(&none);
  /* The runner only ever blocks signals, so every other action is still the default. */
  if (ignores_sigpipe) signal(SIGPIPE, SIG_IGN);
  return !sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Only for speed, so a failure is ignored. */
static void keep_to_processor(int64_t place) {
  cpu_set_t allowed, chosen = {0};
  if (sched_getaffinity(0, sizeof allowed, &allowed)) return;
  place %= CPU_COUNT(&allowed);
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET(cpu, &allowed) && !place--) CPU_SET(cpu, &chosen);
  call_with_key(SYS_sched_setaffinity, 0, sizeof chosen, (long)&chosen);
}

/* Returns only on failure, naming the step. */
static const char *become_program(const Child *child) {
  const Program *program = child->program;
  const Spec *spec = program->spec;
  if (program->tmp >= 0 && !enter_private_tmp()) return "give a private /tmp to";
  if (call_with_key(SYS_setpgid, 0, 0, 0) || call_with_key(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0) ||
      getppid() != child->runner)
    return "watch over";
  if (dup2(program->input, STDIN_FILENO) < 0 || dup2(program->errors.writer, STDERR_FILENO) < 0 ||
      dup2(program->output >= 0 ? program->output : program->errors.writer, STDOUT_FILENO) < 0)
    return "connect";
  if (chdir(spec->cwd ? spec->cwd : spec->folder)) return "enter the working folder of";
  if (spec->processor) keep_to_processor(spec->processor);
  if (is_confining() && !enter_ruleset(child->ruleset)) return "confine";
  if (!set_limits(spec) || !reset_signals(program->is_interactor)) return "set the limits of";
  if (is_confining() && landlock_abi() < SCOPED_SIGNALS_ABI && !filter_signals()) return "confine";
  execve(spec->argv.items[0], spec->argv.items, spec->env.items);
  return "start";
}

static int child_main(void *context) {
  Child *child = context;
  child->failed_step = become_program(child);
  child->cause = errno;
  _exit(127);
}

static bool start_child(Program *program, Child *child) {
  const char *name = program->spec->argv.items[0];
  begin_watch(program);
  pid_t pid = make_child(program->spec->is_tool, child_main, child);
  if (pid < 0) return fail("cannot start %s", name);
  errno = child->cause;
  if (child->failed_step) return fail("cannot %s %s", child->failed_step, name);
  program->pid = pid;
  program->running = true;
  program->started = now();
  /* The rule for its /proc entry lasts only while the kernel remembers that inode. */
  char entry[32];
  sprintf(entry, "/proc/%d", pid);
  hold_open(open(entry, O_PATH | O_CLOEXEC));
  return true;
}

bool launch(Program *program) {
  int errors[2];
  if (pipe2(errors, O_CLOEXEC)) return fail("cannot make a pipe");
  program->errors.fd = errors[0];
  program->errors.writer = errors[1];
  fcntl(errors[0], F_SETFL, O_NONBLOCK);
  Child child = {program, getpid(), -1, NULL, 0};
  bool started = (!is_confining() || (child.ruleset = build_ruleset(program)) >= 0) && start_child(program, &child);
  close_once(&child.ruleset);
  return started;
}
