/* Compares what a program uses with what it may use. */
#include "runner.h"

enum {
  /* A "look" reads CPU time, memory, tasks and output size. A tool's costs more, since its processes must be found. */
  SOLUTION_LOOK = 10 * MS,
  TOOL_LOOK = 40 * MS,
  IDLE_TOOL_LOOK = 50 * MS,
  /* A "survey" is a look that also goes through every thread and file. */
  SURVEY = 40 * MS,
  MAX_FILES = 20000,
  /* However busy the machine is, a run ends after this many times its wall limit. */
  HARD_WALL_FACTOR = 10,
};

int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (int64_t)time.tv_sec * 1000 * MS + time.tv_nsec / 1000;
}

void begin_watch(Program *program) {
  if (!program->spec->borrowed_folder || program->spec->write.count) program->disk_before = disk_use(program);
  program->next_look = now() + LESSER(program->spec->cpu, SOLUTION_LOOK);
  program->next_survey = program->next_look;
}

bool was_ended_for(const Program *program, const char *reason) {
  return program->killed_for && !strcmp(program->killed_for, reason);
}

/* The time since its start, without the waits for a processor. */
int64_t own_time(const Program *program) { return now() - program->started - program->queued; }

static int64_t counted_wall_time(const Program *program) {
  int64_t elapsed = now() - program->started;
  /* Threads wait for a processor at the same time, so their waits can add up to more than the elapsed time. */
  return GREATER(own_time(program) - program->excused, LESSER(program->cpu, elapsed));
}

static void count_queueing(Program *program, int64_t sum) {
  /* The sum falls when a task exits, but its earlier waits were real. */
  program->queued += GREATER(sum - program->surveyed_queued, 0);
  program->surveyed_queued = sum;
}

static const char *check_output(Program *program) {
  struct stat file;
  if (program->output >= 0 && !fstat(program->output, &file)) program->output_bytes = file.st_size;
  return program->output_bytes > program->spec->output_bytes ? "output" : NULL;
}

static const char *check_disk(Program *program, DiskUse unlinked) {
  DiskUse use = program->disk = disk_use(program), before = program->disk_before;
  if (unlinked.unmeasurable || (use.unmeasurable && !before.unmeasurable) || use.files - before.files > MAX_FILES ||
      use.bytes + unlinked.bytes - before.bytes > program->spec->folder_bytes)
    return "folder";
  return use.cut_short > before.cut_short ? "output" : NULL;
}

static bool is_out_of_time(Program *program, const Program *partner) {
  int64_t limit = program->spec->wall, elapsed = now() - program->started;
  if (!partner) return counted_wall_time(program) > limit || elapsed > HARD_WALL_FACTOR * limit;
  /* An interactor is not to blame while it may be waiting for the solution. */
  if (program->is_interactor) {
    if (partner->running) program->excused = own_time(program);
    return counted_wall_time(program) > limit + program->cpu ||
           elapsed > HARD_WALL_FACTOR * (limit + partner->spec->wall);
  }
  if (program->is_flooding) program->flood_cpu += partner->cpu - program->partner_cpu;
  program->partner_cpu = partner->cpu;
  program->excused = partner->queued + partner->cpu - program->flood_cpu;
  if (program->relayed_since) program->excused += runner_busy_time() - program->relayed_since;
  return counted_wall_time(program) > limit || elapsed > HARD_WALL_FACTOR * limit + partner->cpu;
}

static void plan_next_look(Program *program, const Sample *seen) {
  const Spec *spec = program->spec;
  int64_t pause = !spec->is_tool ? SOLUTION_LOOK : seen->cpu == program->last.cpu ? IDLE_TOOL_LOOK : TOOL_LOOK;
  int64_t soonest_breach = (spec->cpu - program->cpu) / GREATER(seen->tasks, 1);
  program->next_look = now() + LESSER(pause, GREATER(soonest_breach, MS));
}

/* Gives the limit that the program has passed, or NULL. */
const char *look(Program *program, const Program *partner) {
  const Spec *spec = program->spec;
  int64_t began = now();
  bool survey = began >= program->next_survey || counted_wall_time(program) > spec->wall;
  Sample seen = sample(program, survey);
  program->cpu = GREATER(program->cpu, program->reaped_cpu + seen.cpu);
  seen.memory_kib += GREATER(program->shared_kib - seen.shared_resident_kib, 0);
  /*
   * The sum of all processes' memory counts only if two looks in a row see it, because between fork and exec the same
   * memory is counted twice.
   */
  int64_t together = LESSER(seen.memory_kib, program->last.memory_kib);
  program->memory_kib = GREATER(program->memory_kib, GREATER(together, seen.largest_kib));
  if (survey) count_queueing(program, seen.queued);
  plan_next_look(program, &seen);
  program->last = seen;

  if (program->cpu > spec->cpu) return "cpu";
  if (program->memory_kib > spec->memory_kib) return "memory";
  if (seen.tasks > MAX_TASKS) return "tasks";
  const char *passed = check_output(program);
  if (!passed && survey) {
    passed = check_disk(program, seen.unlinked);
    int64_t took = now() - began;
    program->next_survey = now() + GREATER(SURVEY, LESSER(10 * took, 5 * SURVEY));
  }
  return passed ? passed : is_out_of_time(program, partner) ? "wall" : NULL;
}

/* Before the program is reaped, while its /proc entry still tells how long it queued. */
void take_last_look(Program *program) {
  if (now() - program->started > SOLUTION_LOOK / 2 && program->last.tasks <= MAX_TASKS)
    count_queueing(program, queueing_time(program));
  program->wall = counted_wall_time(program);
}

/* Replaces sampled figures with exact ones, and finds limits that were passed since the last look. */
void finish_measuring(Program *program) {
  program->cpu = GREATER(program->cpu, program->reaped_cpu);
  const char *output = check_output(program), *disk = check_disk(program, (DiskUse){0});
  if (WIFSIGNALED(program->status) && WTERMSIG(program->status) == SIGXFSZ) output = "output";
  if (!program->killed_for) program->killed_for = output ? output : disk;
}
