/* Ends a side of an interaction early, because of what the other side does. */
#include "runner.h"

enum {
  CHECK_INTERVAL = 50 * MS,
  /* A runtime's own threads use less than this between two checks. */
  IDLE_CPU = 2 * MS,
  /*
   * Threads are not all seen at the same moment. So a deadlock needs this many checks in a row, with no thread woken in
   * between.
   */
  DEADLOCK_CHECKS = 3,
  /* After a solution has failed, the interactor gets this long to end by itself. */
  GRACE = 200 * MS,
  /* After the solution has ended, an interactor that prints during this many checks is still answering queries. */
  TALKING_CHECKS = 10,
};

/* A timer that is due later than this comes too late for the solution. */
static int64_t horizon(const Program *solution) { return solution->spec->wall + now() - solution->started; }

static bool is_deadlocked(Dialogue *dialogue) {
  int64_t cpu = dialogue->solution->cpu + dialogue->interactor->cpu;
  /* The cheap tests come first, so that an active conversation is not slowed. */
  bool stuck = cpu - dialogue->cpu < IDLE_CPU && !has_bytes_to_relay(dialogue->links);
  int64_t switches = 0;
  const Program *sides[] = {dialogue->solution, dialogue->interactor};
  for (size_t i = 0; stuck && i < COUNT(sides); i++) {
    Waiting waiting = inspect_waiting(sides[i], horizon(dialogue->solution));
    stuck = waiting.activity != ACTIVE;
    switches += waiting.switches;
  }
  if (!stuck || switches != dialogue->switches) dialogue->stuck_checks = 0;
  dialogue->stuck_checks += stuck;
  dialogue->cpu = cpu;
  dialogue->switches = switches;
  return dialogue->stuck_checks >= DEADLOCK_CHECKS;
}

static void note_progress(Dialogue *dialogue) {
  Program *solution = dialogue->solution;
  /* A solution floods the interactor when it fills its own output pipe and leaves the replies unread. */
  solution->is_flooding = is_full(&dialogue->links[0]) && has_unread_bytes(&dialogue->links[1]);
  int64_t written = field(read_entry(solution->pid, "io"), "wchar:");
  if (written != dialogue->written || is_full(&dialogue->links[0])) dialogue->cpu_at_query = dialogue->interactor->cpu;
  dialogue->written = written;
}

static bool is_check_due(Dialogue *dialogue) {
  if (now() < dialogue->next_check) return false;
  dialogue->next_check = now() + CHECK_INTERVAL;
  return true;
}

static bool has_rejected(const Program *interactor) {
  if (!WIFEXITED(interactor->status)) return false;
  int code = WEXITSTATUS(interactor->status);
  return code < 52 && interactor->spec->rejecting >> code & 1;
}

/* Why the running solution must end now, or NULL. */
const char *reason_to_end_solution(Dialogue *dialogue) {
  const Program *interactor = dialogue->interactor;
  if (!interactor->running) {
    if (was_ended_for(interactor, "overworked")) return "wall";
    return has_rejected(interactor) ? "rejected" : NULL;
  }
  if (!is_check_due(dialogue)) return NULL;
  note_progress(dialogue);
  return is_deadlocked(dialogue) ? "wall" : NULL;
}

/* Whether an interactor that has used up its CPU time was still being sent queries, and so did not hang. */
bool is_overworked(const Dialogue *dialogue) {
  return dialogue->solution->running && dialogue->cpu_at_query > dialogue->interactor->spec->cpu / 4 * 3;
}

/* To be called before the interactor can notice the solution's end. */
void note_solution_ended(Dialogue *dialogue) {
  const Program *solution = dialogue->solution, *interactor = dialogue->interactor;
  dialogue->solution_failed = solution->status != 0;
  if (!interactor->running) return;
  dialogue->interactor_time_at_end = own_time(interactor);
  /*
   * A solution that passed its wall limit may have been waiting for an interactor that hangs. To find out, the
   * interactor may run on to its own limit.
   */
  dialogue->interactor_may_hang = was_ended_for(solution, "wall") && !is_full(&dialogue->links[0]) &&
                                  inspect_waiting(interactor, horizon(solution)).activity != BLOCKED_ON_PIPE;
}

/* Why the running interactor must end now, or NULL. */
const char *reason_to_end_interactor(Dialogue *dialogue) {
  if (dialogue->solution->running || !is_check_due(dialogue)) return NULL;
  dialogue->talking_checks += dialogue->links[1].discarded != dialogue->discarded;
  dialogue->discarded = dialogue->links[1].discarded;
  bool keeps_talking = dialogue->talking_checks >= TALKING_CHECKS;
  int64_t alone = own_time(dialogue->interactor) - dialogue->interactor_time_at_end;
  if (!dialogue->solution_failed) return keeps_talking && alone > dialogue->solution->spec->wall ? "abandoned" : NULL;
  return keeps_talking || (alone > GRACE && !dialogue->interactor_may_hang) ? "abandoned" : NULL;
}
