#include "runner.h"

static void probe(void) {
  int abi = landlock_abi();
  reply("kernel %d %d %d", GREATER(abi, 0), GREATER(-abi, 0), has_seccomp());
}

static void confine(const Strings *system) {
  if (confine_from_now_on(system)) reply("ready");
  else reply("fault cannot open the system's folders: %s", strerror(errno));
}

/* False after a job's fault, which may have left files or processes that would affect the next job. */
static bool serve(const Request *request) {
  if (request->count) return run_job(request);
  if (request->verb == PROBE) probe();
  if (request->verb == PROBE_TMP) reply("tmp %d", has_private_tmp());
  if (request->verb == CONFINE) confine(&request->system);
  return true; /* Any other request was meant for a job that has ended meanwhile. */
}

static bool close_if_inherited(int listing, const char *name, void *context) {
  (void)context;
  if (atoi(name) > STDERR_FILENO && atoi(name) != listing) close(atoi(name));
  return true;
}

/* What the user's shell left open would pass to programs, and Landlock does not guard a file that is open already. */
static bool close_inherited_files(void) {
  int listing = open("/proc/self/fd", O_RDONLY | O_DIRECTORY);
  return listing >= 0 && each_entry(listing, close_if_inherited, NULL) && !close(listing);
}

int main(void) {
  if (!close_inherited_files()) {
    reply("fault cannot read /proc: %s", strerror(errno));
    return 1;
  }
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  /* Orphans come to the runner rather than to init, so that it can count and end them. */
  if (prctl(PR_SET_CHILD_SUBREAPER, 1) || !watch_signals()) {
    reply("fault cannot watch over processes: %s", strerror(errno));
    return 1;
  }
  Request request;
  while (await_request() && read_request(&request) && serve(&request)) free_request(&request);
  send_replies();
  return 0;
}
