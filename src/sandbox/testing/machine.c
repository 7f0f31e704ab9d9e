/* Preloaded into the runner, this makes the machine look like another one, as MACHINE_* variables say. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <grp.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static long (*real_syscall)(long, ...);

__attribute__((constructor)) static void set_up(void) {
  real_syscall = dlsym(RTLD_NEXT, "syscall");
  const char *user = getenv("MACHINE_UID"), *stack = getenv("MACHINE_STACK");
  if (stack && setrlimit(RLIMIT_STACK, &(struct rlimit){atol(stack), atol(stack)})) abort();
  if (user && (setgroups(0, NULL) || setgid(atoi(user)) || setuid(atoi(user)) || prctl(PR_SET_DUMPABLE, 1))) abort();
}

static int refuses(const char *call) {
  errno = EPERM;
  return getenv("MACHINE_REFUSED") && !strcmp(getenv("MACHINE_REFUSED"), call);
}

int unshare(int flags) { return refuses("unshare") ? -1 : real_syscall(SYS_unshare, flags); }

long syscall(long number, ...) {
  long a[6];
  va_list values;
  va_start(values, number);
  for (int i = 0; i < 6; i++) a[i] = va_arg(values, long);
  va_end(values);
  if (number == SYS_setns && refuses("setns")) return -1;
  errno = getenv("MACHINE_LISTENED") && number == SYS_seccomp && a[1] & 8 ? EBUSY : 0;
  if (errno) return -1;
  const char *abi = getenv("MACHINE_LANDLOCK");
  if (!abi || number != 444 || a[0]) return real_syscall(number, a[0], a[1], a[2], a[3], a[4], a[5]);
  errno = ENOSYS;
  return atoi(abi) ? atoi(abi) : -1;
}

int clone(int (*main)(void *), void *stack, int flags, void *context, ...) {
  void *a[3];
  va_list values;
  va_start(values, context);
  for (int i = 0; i < 3; i++) a[i] = va_arg(values, void *);
  va_end(values);
  if (getenv("MACHINE_MUSL") && !(flags & CLONE_CHILD_SETTID)) a[1] = a[2] = NULL;
  return ((typeof(clone) *)dlsym(RTLD_NEXT, "clone"))(main, stack, flags, context, a[0], a[1], a[2]);
}

ssize_t pwrite(int fd, const void *bytes, size_t length, off_t at) {
  errno = EDQUOT;
  return getenv("MACHINE_FULL") ? -1 : pwrite64(fd, bytes, length, at);
}
