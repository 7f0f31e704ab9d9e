/*
 * Gives a jury's program an empty /tmp of its own. The runner makes a user namespace and a mount namespace once, and
 * only such programs enter them. There /tmp is a tmpfs, which is emptied after each run.
 *
 * The program's own files may be in the machine's /tmp. They cannot be mounted in the new /tmp, since Landlock would
 * then give them the rights of that folder. So the new /tmp holds links into a second view of the machine's folders,
 * where Landlock's usual rules apply.
 */
#include "runner.h"
#include "syscalls.h"
#include <sched.h>
#include <sys/mount.h>

/* Every kernel has this folder, and no program may read it. */
#define MACHINE_VIEW "/proc/fs"
enum { MOST_LINKS_FOLLOWED = 40, NO_SYMLINKS = 4 };

/* The real path of /tmp, and the machine's folder there. */
static char tmp_path[PATH_MAX];
static struct stat machine_tmp;
static int user_namespace = -1, mount_namespace = -1, tmp_folder = -1;

/* On success, the process pauses itself with SIGSTOP, so that the runner can open its namespaces. */
static void make_namespaces(void) {
  /* Mounts in a new user namespace never spread back to the machine's. */
  if (!prctl(PR_SET_PDEATHSIG, SIGKILL) && !unshare(CLONE_NEWUSER | CLONE_NEWNS) &&
      !mount("/", MACHINE_VIEW, NULL, MS_BIND | MS_REC, NULL) &&
      !mount("tmpfs", tmp_path, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, NULL))
    kill(getpid(), SIGSTOP);
  _exit(1);
}

static bool write_entry(pid_t pid, const char *name, const char *text) {
  char path[64];
  sprintf(path, "/proc/%d/%s", pid, name);
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  bool written = fd >= 0 && write(fd, text, strlen(text)) > 0;
  close_once(&fd);
  return written;
}

/* Ids keep their numbers. Root needs all of them, since its right to read holds only for files of mapped owners. */
static bool map_ids(pid_t helper, const char *map, unsigned own_id) {
  char text[4096], *end = text;
  sprintf(text, "%u %u 1\n", own_id, own_id);
  const char *known = reads_any_file() ? read_entry(getpid(), map) : "";
  unsigned first, count;
  for (int length; end < text + sizeof text - 40 && sscanf(known, "%u %*u %u%n", &first, &count, &length) == 2;) {
    end += sprintf(end, "%u %u %u\n", first, first, count);
    known += length;
  }
  return write_entry(helper, map, text);
}

static bool open_namespaces(pid_t helper) {
  char path[PATH_MAX + 32];
  sprintf(path, "/proc/%d/root%s", helper, tmp_path);
  return write_entry(helper, "setgroups", "deny") && map_ids(helper, "uid_map", geteuid()) &&
         map_ids(helper, "gid_map", getegid()) && (user_namespace = open_entry(helper, "ns/user")) >= 0 &&
         (mount_namespace = open_entry(helper, "ns/mnt")) >= 0 &&
         (tmp_folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) >= 0;
}

/* Called by the child. Entering gives it every capability there, so it drops them again. */
bool enter_private_tmp(void) {
  return !call_with_key(SYS_setns, user_namespace, CLONE_NEWUSER, 0) &&
         !call_with_key(SYS_setns, mount_namespace, CLONE_NEWNS, 0) && drop_capabilities();
}

static int try_entering(void *context) {
  (void)context;
  _exit(!enter_private_tmp());
}

static bool set_up_tmp(void) {
  if (!realpath("/tmp", tmp_path) || stat(tmp_path, &machine_tmp)) return false;
  int status;
  pid_t helper = fork();
  if (!helper) make_namespaces();
  if (helper < 0 || waitpid(helper, &status, WUNTRACED) < 0 || !WIFSTOPPED(status)) return false;
  bool opened = open_namespaces(helper);
  kill(helper, SIGKILL);
  waitpid(helper, NULL, 0);
  /* A container may let namespaces be made, but not entered. */
  pid_t trial = opened ? make_child(true, try_entering, NULL) : -1;
  return trial > 0 && waitpid(trial, &status, 0) == trial && !status;
}

bool has_private_tmp(void) {
  static int answer = -1;
  if (answer < 0) answer = set_up_tmp();
  return answer;
}

/* Names in the machine's /tmp, as "/one/two/": those that the next run needs, and those that have links. */
static char needed[8192], linked[sizeof needed];

/* The name may be followed by the rest of a path. False where there are too many. */
static bool need_entry(const char *name) {
  char item[NAME_MAX + 3];
  snprintf(item, sizeof item, "/%.*s/", (int)strcspn(name, "/"), name);
  return strstr(needed, item) || (strlen(needed) + sizeof item < sizeof needed && strcat(needed, item + 1));
}

static bool is_machine_tmp(int folder) {
  struct stat file;
  return !fstat(folder, &file) && file.st_dev == machine_tmp.st_dev && file.st_ino == machine_tmp.st_ino;
}

/* Notes each entry of /tmp that the kernel visits as it resolves `path`. The text of `path` is overwritten. */
static bool need_entries_along(int start, char *path, int depth) {
  bool fits = true;
  int folder = openat(start, *path == '/' ? "/" : ".", O_PATH | O_CLOEXEC);
  for (char *name, *rest = path; folder >= 0 && (name = strtok_r(rest, "/", &rest));) {
    char target[PATH_MAX] = {0};
    int next = openat(folder, name, O_PATH | O_CLOEXEC);
    if (next >= 0 && is_machine_tmp(folder)) fits &= need_entry(name);
    if (next >= 0 && depth < MOST_LINKS_FOLLOWED && readlinkat(folder, name, target, sizeof target - 1) > 0)
      fits &= need_entries_along(folder, target, depth + 1);
    close(folder);
    folder = next;
  }
  fits &= depth || !is_machine_tmp(folder);
  close_once(&folder);
  return fits;
}

/* Whether the path leads just where its text says. */
static bool is_direct(const char *path) {
  if (strstr(path, "//") || strstr(path, "/./") || strstr(path, "/..")) return false;
  const uint64_t how[] = {O_PATH | O_CLOEXEC, 0, NO_SYMLINKS};
  int fd = syscall(NR_OPENAT2, AT_FDCWD, path, how, sizeof how);
  return fd >= 0 && !close(fd);
}

/* False if links cannot make the path reachable, as when it is /tmp itself. */
static bool need_path(const char *path) {
  size_t length = strlen(tmp_path);
  bool starts_alike = !strncmp(path, tmp_path, length);
  if (is_direct(path) && !(starts_alike && strlen(path) <= length + 1))
    return !starts_alike || path[length] != '/' || need_entry(path + length + 1);
  char copy[PATH_MAX];
  snprintf(copy, sizeof copy, "%s", path);
  return need_entries_along(AT_FDCWD, copy, 0);
}

static bool need_paths(const Spec *spec) {
  strcpy(needed, "/");
  bool fits = need_path(spec->folder) && need_path(spec->argv.items[0]) && (!spec->cwd || need_path(spec->cwd));
  for (size_t i = 0; i < spec->read.count; i++) fits &= need_path(spec->read.items[i]);
  for (size_t i = 0; i < spec->write.count; i++) fits &= need_path(spec->write.items[i]);
  return fits;
}

/* Also sets the folder's time to zero. Any change to its entries moves that time, and no program can set it back. */
static bool make_links(void) {
  if (!empty_folder(tmp_folder)) return false;
  strcpy(linked, needed);
  for (char *name, *rest = needed; (name = strtok_r(rest, "/", &rest));) {
    char target[2 * PATH_MAX];
    sprintf(target, MACHINE_VIEW "%s/%s", tmp_path, name);
    if (symlinkat(target, tmp_folder, name) && errno != EEXIST) return false;
  }
  return !futimens(tmp_folder, (struct timespec[2]){0});
}

/* If it cannot have a private /tmp, the program runs with no access to /tmp. False after a fault. */
bool lend_private_tmp(Program *program) {
  if (!program->spec->wants_tmp || !is_confining() || !has_private_tmp() || !need_paths(program->spec)) return true;
  program->tmp = tmp_folder;
  return !strcmp(needed, linked) || make_links() || fail("cannot prepare the private /tmp");
}

/* Most programs never use their /tmp, and the links can then stay for the next run. */
bool has_used_tmp(const Program *program) {
  struct stat folder;
  return program->tmp >= 0 && (fstat(program->tmp, &folder) || folder.st_mtime);
}

bool take_back_private_tmp(const Program *program) {
  if (!has_used_tmp(program)) return true;
  *linked = 0;
  return empty_folder(program->tmp);
}
