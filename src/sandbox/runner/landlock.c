/* Which files a program may open. seccomp.c blocks what Landlock cannot. */
#include "runner.h"
#include "syscalls.h"

enum { ASK_VERSION = 1, PATH_BENEATH = 1 };
enum { SCOPE_SOCKETS_AND_SIGNALS = 3 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5,
  MAKE_DIR = 1 << 7,
  MAKE_REG = 1 << 8,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  FIRST_ABI_RIGHTS = REFER - 1,
  FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
  READING = EXECUTE | READ_FILE | READ_DIR,
  /* No symbolic links, pipes or devices: they could redirect or block the code that collects a program's files. */
  WRITING = READING | WRITE_FILE | TRUNCATE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER,
};

typedef struct __attribute__((packed)) {
  uint64_t rights;
  int32_t fd;
} PathRule;

static PathRule *system_rules;
static size_t system_rule_count;

/* Minus errno where the kernel has no Landlock. */
int landlock_abi(void) {
  static int abi;
  if (!abi && (abi = syscall(NR_CREATE_RULESET, NULL, 0, ASK_VERSION)) < 0) abi = -errno;
  return abi;
}

static uint64_t known_rights(void) {
  return FIRST_ABI_RIGHTS | (landlock_abi() >= 2 ? REFER : 0) | (landlock_abi() >= 3 ? TRUNCATE : 0);
}

static PathRule rule_for(int fd, uint64_t rights) {
  struct stat file;
  if (fstat(fd, &file) || !S_ISDIR(file.st_mode)) rights &= FILE_RIGHTS;
  return (PathRule){rights & known_rights(), fd};
}

static bool add_rule(int ruleset, PathRule rule) {
  /* EBADFD is for a pipe, which Landlock does not guard. */
  return !rule.rights || !call_with_key(NR_ADD_RULE, ruleset, PATH_BENEATH, (long)&rule) || errno == EBADFD;
}

static bool is_out_of_reach(void) { return errno == ENOENT || errno == ENOTDIR || errno == EACCES || errno == ELOOP; }

static bool add_system_rule(const char *path, uint64_t rights) {
  int fd = open(path, O_PATH | O_CLOEXEC);
  if (fd >= 0) system_rules[system_rule_count++] = rule_for(fd, rights);
  return fd >= 0 || is_out_of_reach();
}

/* Opens, once for all runs, what every program may read. */
bool confine_from_now_on(const Strings *system) {
  system_rule_count = 0;
  if (!(system_rules = realloc(system_rules, (system->count + 1) * sizeof *system_rules))) return false;
  for (size_t i = 0; i < system->count; i++)
    if (!add_system_rule(system->items[i], READING)) return false;
  return add_system_rule("/dev/null", READ_FILE | WRITE_FILE | TRUNCATE);
}

bool is_confining(void) { return system_rules; }

static bool grant(int ruleset, const Strings *paths, uint64_t rights) {
  for (size_t i = 0; i < paths->count; i++) {
    int fd = open(paths->items[i], O_PATH | O_CLOEXEC);
    if (fd < 0 && rights != WRITING && is_out_of_reach()) continue;
    bool granted = (fd >= 0 && add_rule(ruleset, rule_for(fd, rights))) || fail("cannot open %s", paths->items[i]);
    /* A rule refers to an inode. Some file systems (9p, as under WSL) make a new inode once the old one is not open. */
    hold_open(fd);
    if (!granted) return false;
  }
  return true;
}

static bool add_rules(int ruleset, const Program *program) {
  for (size_t i = 0; i < system_rule_count; i++)
    if (!add_rule(ruleset, system_rules[i])) return false;
  const Spec *spec = program->spec;
  /* The standard streams have rules so that /dev/stdin and /dev/stdout can be opened. */
  return add_rule(ruleset, rule_for(program->folder, WRITING)) &&
         (program->tmp < 0 || add_rule(ruleset, rule_for(program->tmp, WRITING))) &&
         add_rule(ruleset, rule_for(program->input, spec->stdin_path ? READ_FILE : 0)) &&
         (program->output < 0 || add_rule(ruleset, rule_for(program->output, WRITE_FILE | TRUNCATE))) &&
         grant(ruleset, &spec->read, READING) && grant(ruleset, &spec->write, WRITING);
}

int build_ruleset(const Program *program) {
  struct {
    uint64_t files, network, scopes;
  } handled = {known_rights(), 0, landlock_abi() >= SCOPED_SIGNALS_ABI ? SCOPE_SOCKETS_AND_SIGNALS : 0};
  int ruleset = syscall(NR_CREATE_RULESET, &handled, sizeof handled, 0);
  if (ruleset >= 0 && add_rules(ruleset, program)) return ruleset;
  fail("cannot confine %s", program->spec->argv.items[0]);
  close_once(&ruleset);
  return -1;
}

/* Called by the child, which adds a rule for its own /proc entry. That entry does not exist before the child does. */
bool enter_ruleset(int ruleset) {
  int self = open("/proc/self", O_PATH | O_CLOEXEC);
  return self >= 0 && add_rule(ruleset, (PathRule){READ_FILE | READ_DIR, self}) &&
         !call_with_key(NR_RESTRICT_SELF, ruleset, 0, 0);
}
