/*
 * The file for a program's standard output. Creating and removing it costs a tenth of a tiny run. So a short output can
 * go to the client in the reply instead, and the file is then used again for the next run.
 */
#include "runner.h"

enum { WRITE_ONLY = O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC };

/* Empty between runs. It lies beside the file that was asked for, so that it can take that name. */
static char spare_path[PATH_MAX];

/* A program that is not confined could change the spare file's mode, or keep a link to it. */
static bool uses_spare(const Spec *spec) { return spec->returns_output && is_confining(); }

static int open_spare(const char *beside) {
  static long long born;
  if (!born) born = now();
  int folder_length = strrchr(beside, '/') - beside;
  snprintf(spare_path, sizeof spare_path, "%.*s/output-%d-%lld", folder_length, beside, getpid(), born);
  return open(spare_path, WRITE_ONLY, 0666);
}

/* A new file, because ext4 flushes to disk one that was truncated as it was opened. */
static int open_new(const char *path) {
  int fd = open(path, WRITE_ONLY | O_EXCL, 0666);
  if (fd >= 0) return fd;
  struct stat old;
  if (!lstat(path, &old) && S_ISREG(old.st_mode)) unlink(path);
  return open(path, WRITE_ONLY | O_TRUNC, 0666);
}

bool open_output(Program *program) {
  const char *path = program->spec->stdout_path;
  program->output = uses_spare(program->spec) ? open_spare(path) : open_new(path);
  return program->output >= 0 || fail("cannot write %s", path);
}

static bool read_and_empty_spare(Program *program) {
  static char bytes[SHORT_OUTPUT];
  int fd = open(spare_path, O_RDONLY | O_CLOEXEC);
  bool is_whole = read(fd, bytes, sizeof bytes) == program->output_bytes;
  close_once(&fd);
  program->returned_output = bytes;
  return is_whole && !ftruncate(program->output, 0);
}

/* Once nothing can write it any more, puts the output in the reply or under the name that was asked for. */
bool hand_over_output(Program *program) {
  if (program->output < 0 || !uses_spare(program->spec)) return true;
  bool is_short = !program->killed_for && program->output_bytes <= SHORT_OUTPUT;
  return is_short ? read_and_empty_spare(program) : !rename(spare_path, program->spec->stdout_path);
}
