/* Which system calls a program may make. A refused call fails; it never kills. */
#include "runner.h"
#include "syscalls.h"
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

/* Classic BPF, run on the kernel's `struct seccomp_data`. */
typedef struct {
  uint16_t code;
  uint8_t if_true, if_false;
  uint32_t value;
} Instruction;
enum { LOAD = 0x20, AND = 0x54, XOR = 0xa4, KEEP = 0x07, OR_KEPT = 0x4c };
enum { IF_EQUAL = 0x15, IF_AT_LEAST = 0x35, RETURN = 0x06 };
enum { NUMBER_AT = 0, ARCH_AT = 4, ARGUMENTS_AT = 16, KEY_AT = ARGUMENTS_AT + 8 * 4 };
enum { SET_FILTER = 1, ALLOW_SPECULATION = 4, NEW_LISTENER = 8 };
enum { ALLOW = 0x7fff0000, REFER_TO_RUNNER = 0x7fc00000, FAIL_WITH = 0x00050000, INSPECT = 1 };

static Instruction code[1024];
static unsigned short code_length;
static uint32_t actions[NR_LIMIT + 1];
/* Random, and only in the runner's memory, which a child loses as it executes. */
static uint64_t key;
/* By profile: where referrals.c receives calls. -1 if there is none, as in a container that has a listener itself. */
static int listeners[] = {-1, -1};
/* Whether the filter being made refers calls to the runner. */
static bool refers;

int referral_listener(bool is_tool) { return listeners[is_tool]; }

bool draw_filter_key(void) {
  if (!key && syscall(NR_GETRANDOM, &key, sizeof key, 0) != sizeof key) return false;
  key |= 1ull << 63 | 1ull << 55; /* No address of a process has both, on either processor. */
  return true;
}

uint64_t filter_key(void) { return key; }

/* For one of `starting_calls`. The key goes in the fifth argument, which none of them uses. */
long call_with_key(long call, long a, long b, long c) { return syscall(call, a, b, c, 0L, key); }

static void emit(uint16_t operation, uint32_t value, uint8_t if_true, uint8_t if_false) {
  code[code_length++] = (Instruction){operation, if_true, if_false, value};
}

/* Only an argument's low half is seen, which is all that the kernel reads of those inspected here. */
static void decide(int argument, uint32_t mask, const uint32_t *values, size_t count, uint32_t action) {
  emit(LOAD, ARGUMENTS_AT + 8 * argument, 0, 0);
  if (~mask) emit(AND, mask, 0, 0);
  for (size_t i = 0; i < count; i++) emit(IF_EQUAL, values[i], count - 1 - i, i == count - 1);
  emit(RETURN, action, 0, 0);
}

/* Takes `action` where the masked argument is one of the values, and otherwise goes on. */
#define WHERE(action, argument, mask, ...)                                                                             \
  decide(argument, mask, (uint32_t[]){__VA_ARGS__}, COUNT(((uint32_t[]){__VA_ARGS__})), action)

static uint32_t refer_or(uint32_t action) { return refers ? REFER_TO_RUNNER : action; }

static uint32_t pipe_action(bool is_tool) { return is_tool ? ALLOW : refer_or(ALLOW); }

/* Emits the tests of a call's arguments, and gives the action for when none applies. */
static uint32_t inspect(int call, bool is_tool) {
  const uint32_t refuse = FAIL_WITH | EPERM;
  const uint32_t escapes = 0x7e020000 /* CLONE_NEW… */ | CLONE_PARENT | CLONE_PTRACE;
  const uint32_t thread = CLONE_THREAD | CLONE_FILES;
  switch (call) {
  case SYS_clone:
    WHERE(ALLOW, 0, escapes | thread, thread);
    if (is_tool) WHERE(ALLOW, 0, escapes | CLONE_THREAD, 0);
    return refuse;
  ON_X86(case SYS_open:)
  case SYS_openat:
    /*
     * Before ABI 3, Landlock lets a program truncate a file that it may only read. Landlock never checks access mode 3.
     */
    WHERE(FAIL_WITH | EACCES, call == SYS_openat ? 2 : 1, 3 | O_TRUNC, O_RDONLY | O_TRUNC, 3, 3 | O_TRUNC);
    WHERE(refer_or(ALLOW), call == SYS_openat ? 2 : 1, O_TMPFILE | O_EXCL, O_TMPFILE | O_EXCL);
    return ALLOW;
  case SYS_mmap:
    WHERE(refuse, 3, MAP_HUGETLB, MAP_HUGETLB);
    WHERE(refer_or(refuse), 3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS);
    return ALLOW;
  case SYS_madvise:
    WHERE(FAIL_WITH | EINVAL, 2, ~0u, 21 /* MADV_PAGEOUT */);
    return ALLOW;
  case SYS_fcntl:
    /* Allows the commands that do not send signals, take leases or grow pipes. */
    WHERE(ALLOW, 1, ~0u, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC, F_GETLK, F_SETLK, F_SETLKW,
          F_GETPIPE_SZ);
    return refuse;
  case SYS_ioctl:
    WHERE(ALLOW, 1, ~0u, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX);
    return FAIL_WITH | ENOTTY;
  case SYS_prctl:
    WHERE(ALLOW, 0, ~0u, PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE);
    return FAIL_WITH | EINVAL;
  case SYS_socketpair:
    /* A datagram socket could send to any address. */
    emit(LOAD, ARGUMENTS_AT, 0, 0);
    emit(IF_EQUAL, AF_UNIX, 1, 0);
    emit(RETURN, refuse, 0, 0);
    WHERE(pipe_action(is_tool), 1, 0xf, SOCK_STREAM, SOCK_SEQPACKET);
    return refuse;
  default: /* prlimit64, on itself. */
    WHERE(ALLOW, 0, ~0u, 0);
    return refer_or(refuse);
  }
}

static void assign(const short *calls, size_t count, uint32_t action) {
  for (size_t i = 0; i < count; i++) actions[calls[i]] = action;
}

static void choose_actions(bool is_tool) {
  static const short inspected[] = {SYS_clone, SYS_openat, SYS_mmap,       SYS_madvise,   SYS_fcntl,
                                    SYS_ioctl, SYS_prctl,  SYS_socketpair, SYS_prlimit64, ON_X86(SYS_open)};
  for (size_t call = 0; call < COUNT(actions); call++) actions[call] = FAIL_WITH | ENOSYS;
  assign(harmless_calls, COUNT(harmless_calls), ALLOW);
  assign(forbidden_calls, COUNT(forbidden_calls), FAIL_WITH | EPERM);
  assign(mode_and_time_calls, COUNT(mode_and_time_calls), FAIL_WITH | (is_tool ? 0 : EPERM));
  assign(attribute_reading_calls, COUNT(attribute_reading_calls), FAIL_WITH | EOPNOTSUPP);
  assign(inspected, COUNT(inspected), INSPECT);
  assign(signalling_calls, COUNT(signalling_calls), ALLOW);
  ON_X86(actions[SYS_fork] = actions[SYS_vfork] = is_tool ? ALLOW : FAIL_WITH | EPERM;)
  actions[SYS_pipe2] = ON_X86(actions[SYS_pipe] =) pipe_action(is_tool);
  actions[SYS_fallocate] = FAIL_WITH | EOPNOTSUPP; /* It can take disk space past the limit on a file's size. */
}

/* A binary search among runs of calls that share an action. The kernel traces the filter for every call number as it
 * installs it, so a plain list would slow each command. */
static void emit_search(const short *starts, int count, bool is_tool) {
  if (count == 1) return emit(RETURN, actions[*starts] == INSPECT ? inspect(*starts, is_tool) : actions[*starts], 0, 0);
  int half = count / 2, branch = code_length;
  emit(IF_AT_LEAST, starts[half], 0, 0);
  emit_search(starts, half, is_tool);
  if (code_length - branch - 1 > UINT8_MAX) abort();
  code[branch].if_true = code_length - branch - 1;
  emit_search(starts + half, count - half, is_tool);
}

/* What `emit_tests` emits applies to these calls alone. */
static void emit_for(const short *calls, size_t count, void (*emit_tests)(void)) {
  emit(LOAD, NUMBER_AT, 0, 0);
  for (size_t i = 0; i < count; i++) emit(IF_EQUAL, calls[i], count - 1 - i, 0);
  int last = code_length - 1;
  emit_tests();
  code[last].if_false = code_length - last - 1;
}

/* Both halves are compared at once, so that timing a refusal reveals nothing about the key. */
static void allow_with_key(void) {
  emit(LOAD, KEY_AT, 0, 0);
  emit(XOR, key, 0, 0);
  emit(KEEP, 0, 0, 0);
  emit(LOAD, KEY_AT + 4, 0, 0);
  emit(XOR, key >> 32, 0, 0);
  emit(OR_KEPT, 0, 0, 0);
  emit(IF_EQUAL, 0, 0, 1);
  emit(RETURN, ALLOW, 0, 0);
}

static void refuse_other_targets(void) {
  const uint32_t self = getpid();
  WHERE(ALLOW, 0, ~0u, self, 0, -self);
  emit(RETURN, FAIL_WITH | EPERM, 0, 0);
}

/* Negative on failure. With NEW_LISTENER it gives the listener. */
static int install(int flags) {
  struct {
    unsigned short length;
    Instruction *code;
  } filter = {code_length, code};
  /* Before Linux 5.16 a filter would otherwise switch on speculation barriers, which slow the program that is timed. */
  return call_with_key(NR_SECCOMP, SET_FILTER, ALLOW_SPECULATION | flags, (long)&filter);
}

bool has_seccomp(void) { return syscall(NR_SECCOMP, SET_FILTER, ALLOW_SPECULATION, NULL) && errno == EFAULT; }

static void emit_filter(bool is_tool) {
  choose_actions(is_tool);
  short starts[COUNT(actions)];
  int count = 0;
  for (size_t call = 0; call < COUNT(actions); call++)
    if (!call || actions[call] != actions[call - 1] || actions[call] == INSPECT) starts[count++] = call;

  code_length = 0;
  emit(LOAD, ARCH_AT, 0, 0);
  emit(IF_EQUAL, NATIVE_ARCH, 1, 0);
  emit(RETURN, FAIL_WITH | ENOSYS, 0, 0);
  emit_for(starting_calls, COUNT(starting_calls), allow_with_key);
  emit(LOAD, NUMBER_AT, 0, 0);
  emit_search(starts, count, is_tool); /* The last run takes in all higher numbers, x32's among them. */
}

/* Applies to the calling thread and all that it starts. */
bool enter_filter(bool is_tool) {
  refers = true;
  emit_filter(is_tool);
  listeners[is_tool] = install(NEW_LISTENER);
  if (listeners[is_tool] >= 0) return true;
  refers = false;
  emit_filter(is_tool);
  return !install(0);
}

/* Keeps a child's signals to itself and its group. A second filter cannot undo a refusal of the first. */
bool filter_signals(void) {
  code_length = 0;
  emit_for(signalling_calls, COUNT(signalling_calls), refuse_other_targets);
  emit(RETURN, ALLOW, 0, 0);
  return !install(0);
}
