/* Measures and empties folders that a hostile program has filled, in bounded memory and never through a link. */
#include "runner.h"
#include <sys/statvfs.h>

/* Within these bounds any ordinary tool can remove a folder. */
enum { MAX_DEPTH = 32, MAX_PATH_BYTES = 2048 };
enum { MAX_ENTRIES = 200000, BLOCK = 4096, NEARLY_FULL = 64 << 10 };

/*
 * Stops and returns false as soon as `visit` returns false. Unlike readdir, it allocates nothing: no program can be
 * reported to use less memory than the runner's own peak.
 */
bool each_entry(int folder, bool (*visit)(int folder, const char *name, void *context), void *context) {
  char batch[2048] __attribute__((aligned(8)));
  lseek(folder, 0, SEEK_SET);
  for (long length; (length = syscall(SYS_getdents64, folder, batch, sizeof batch)) > 0;)
    for (struct dirent *entry, *end = (void *)(batch + length), *next = (void *)batch; (entry = next) < end;) {
      next = (void *)((char *)entry + entry->d_reclen);
      if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
      if (!visit(folder, entry->d_name, context)) return false;
    }
  return true;
}

/* Opens a subfolder. If its owner has no access to it, that access is restored first. */
static int enter(int parent, const char *name) {
  int handle = openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct stat folder;
  if (handle < 0) return -1;
  if (!fstat(handle, &folder) && (folder.st_mode & S_IRWXU) != S_IRWXU) {
    char path[32];
    sprintf(path, "/proc/self/fd/%d", handle);
    chmod(path, folder.st_mode | S_IRWXU);
  }
  int opened = openat(handle, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  close(handle);
  return opened;
}

typedef struct {
  DiskUse *use;
  int64_t cut_size;
  size_t depth, path_bytes;
} Walk;

static bool measure(int parent, const char *name, void *context) {
  Walk walk = *(Walk *)context;
  struct stat file;
  if (fstatat(parent, name, &file, AT_SYMLINK_NOFOLLOW)) return true;
  walk.use->bytes += file.st_blocks * 512;
  walk.use->cut_short += S_ISREG(file.st_mode) && file.st_size == walk.cut_size;
  if (walk.depth) walk.path_bytes += strlen(name) + 1;
  if (++walk.use->files > MAX_ENTRIES || ++walk.depth > MAX_DEPTH || walk.path_bytes > MAX_PATH_BYTES) return false;
  int folder = S_ISDIR(file.st_mode) ? enter(parent, name) : -1;
  bool whole = folder < 0 || each_entry(folder, measure, &walk);
  close_once(&folder);
  return whole;
}

DiskUse disk_use(const Program *program) {
  const Spec *spec = program->spec;
  DiskUse use = {0};
  Walk walk = {&use, spec->output_bytes + 1, 0, 0};
  bool whole = each_entry(program->folder, measure, &walk);
  if (whole && has_used_tmp(program)) whole = each_entry(program->tmp, measure, &walk);
  for (size_t i = 0; whole && i < spec->write.count; i++) {
    char real[PATH_MAX];
    if (realpath(spec->write.items[i], real)) whole = measure(AT_FDCWD, real, &walk);
  }
  use.unmeasurable = !whole;
  return use;
}

typedef struct {
  int root, depth;
  bool found, progressed;
} Sweep;

static bool sweep_away(int parent, const char *name, void *context) {
  static unsigned long long lifted;
  Sweep *sweep = context;
  sweep->found = true;
  bool gone = !unlinkat(parent, name, 0);
  int folder = gone ? -1 : enter(parent, name);
  if (folder >= 0 && sweep->depth < MAX_DEPTH) {
    sweep->depth++;
    each_entry(folder, sweep_away, sweep);
    sweep->depth--;
    gone = !unlinkat(parent, name, AT_REMOVEDIR);
  } else if (folder >= 0) {
    /* The folder is too deep to enter. It is moved to the top, where the next sweep removes it. */
    char new_name[32];
    do sprintf(new_name, "deep-%llu", lifted++);
    while (!faccessat(sweep->root, new_name, F_OK, 0));
    gone = !renameat(parent, name, sweep->root, new_name);
  }
  close_once(&folder);
  sweep->progressed |= gone;
  return true;
}

bool empty_folder(int folder) {
  for (;;) {
    Sweep sweep = {folder, 0, false, false};
    each_entry(folder, sweep_away, &sweep);
    if (!sweep.found || !sweep.progressed) return !sweep.found;
  }
}

static bool is_nearly_full(int fd) {
  struct statvfs disk;
  if (fstatvfs(fd, &disk) || !disk.f_blocks) return false;
  errno = ENOSPC;
  return (geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize < NEARLY_FULL;
}

/* Few programs notice a failed write, so the runner looks for itself. Sets errno. */
bool is_disk_full(const Program *program) {
  if (program->spec->is_tool && is_nearly_full(program->folder)) return true;
  if (has_used_tmp(program) && is_nearly_full(program->tmp)) return true;
  struct stat file;
  if (program->output < 0 || fstat(program->output, &file) || !S_ISREG(file.st_mode)) return false;
  if (is_nearly_full(program->output)) return true;
  /*
   * A full quota does not show in the free space. Output that a quota cut short ends on a block boundary, and a further
   * write to it fails.
   */
  if (file.st_size % BLOCK) return false;
  return pwrite(program->output, "", 1, file.st_size) < 0 || ftruncate(program->output, file.st_size);
}
