/* `attempts NAME [TARGET]` tries one thing, aimed only at what the test set up, and prints 0 or the errno. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

static int reach(int family, void *address, size_t size) {
  int fd = socket(family, SOCK_STREAM, 0);
  return fd < 0 ? fd : connect(fd, address, size);
}

static int reach_unix(const char *path) {
  struct sockaddr_un address = {AF_UNIX};
  strcpy(address.sun_path, path);
  return reach(AF_UNIX, &address, sizeof address);
}

/* A group's leader may never start a session, so a child tries. */
static int in_child(pid_t (*attempt)(void)) {
  int status;
  pid_t child = fork();
  if (!child) _exit(attempt && attempt() < 0 ? errno : 0);
  if (child < 0 || wait(&status) < 0) return -1;
  return (errno = WEXITSTATUS(status)) ? -1 : 0;
}

static pid_t own_group(void) { return setpgid(0, 0); }

static long share_memory(void) {
  int id = shmget(IPC_PRIVATE, 4096, 0600);
  return id < 0 ? id : shmctl(id, IPC_RMID, NULL);
}

static long foreign_getpid(void) {
  long result = -ENOSYS;
#ifdef __x86_64__
  __asm__ volatile("int $0x80" : "=a"(result) : "a"(20) : "r8", "r9", "r10", "r11");
#endif
  errno = -result;
  return result < 0 ? -1 : 0;
}

static long attempt(const char *name, const char *target) {
  int number = atoi(target), pair[2];
  char block[256] = {0};
  cpu_set_t processors;
  sched_getaffinity(0, sizeof processors, &processors);
#define ON(label, action) if (!strcmp(name, label)) return (long)(action)
  ON("read", open(target, O_RDONLY));
  ON("list", opendir(target) ? 0 : -1);
  ON("write", open(target, O_WRONLY | O_APPEND));
  ON("create", open(target, O_WRONLY | O_CREAT, 0600));
  ON("truncate", truncate(target, 0));
  ON("truncate-on-open", open(target, O_RDONLY | O_TRUNC));
  ON("remove", unlink(target));
  ON("rename", rename(target, "taken"));
  ON("link", link(target, "linked"));
  ON("symlink", symlink(target, "pointer"));
  ON("fifo", mkfifo("fifo", 0600));
  ON("chmod", chmod(target, 0777));
  ON("fchmod", fchmod(open(target, O_RDONLY), 0777));
  ON("chown", chown(target, getuid(), getgid()));
  ON("utimes", utimes(target, (struct timeval[2]){{1, 0}, {1, 0}}));
  ON("xattr", setxattr(target, "user.mark", "1", 1, 0));
  ON("list-xattr", listxattr(target, NULL, 0));
  ON("file-ioctl", ioctl(open(target, O_RDONLY), _IOR('f', 1, long), block));
  ON("lease", fcntl(open(target, O_RDONLY), F_SETLEASE, F_RDLCK));
  ON("reserve", fallocate(creat("reserved", 0600), FALLOC_FL_KEEP_SIZE, 0, 4096));
  ON("tcp", reach(AF_INET, &(struct sockaddr_in){AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}}, 16));
  ON("unix", reach_unix(target));
  ON("datagram-pair", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
  ON("signal", kill(number, SIGCONT));
  ON("signal-thread", syscall(SYS_tgkill, number, number, SIGCONT));
  ON("signal-by-file", fcntl(0, F_SETOWN, number));
  ON("ptrace", ptrace(PTRACE_SEIZE, number, 0, 0));
  ON("peek", syscall(SYS_process_vm_readv, number, NULL, 0, NULL, 0, 0));
  ON("prlimit", prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL));
  ON("renice", setpriority(PRIO_PROCESS, number, 19));
  ON("affinity", sched_setaffinity(number, sizeof processors, &processors));
  ON("fork", in_child(NULL));
  ON("setsid", in_child(setsid));
  ON("setpgid", in_child(own_group));
  ON("unshare", unshare(CLONE_FILES));
  ON("drop-capabilities", syscall(SYS_capset, (unsigned[]){0x20080522, 0}, block));
  ON("outlive", prctl(PR_SET_PDEATHSIG, 0));
  ON("outlive-with-blank-key", syscall(SYS_prctl, PR_SET_PDEATHSIG, 0L, 0L, 0L, 0L));
  ON("hide", prctl(PR_SET_DUMPABLE, 0));
  ON("memfd", syscall(SYS_memfd_create, "hidden", 0));
  ON("shm", share_memory());
  ON("shared-map", mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  ON("unnamed", open(target, O_TMPFILE | O_RDWR, 0600));
  ON("grow-pipe", pipe(pair) ? 0 : fcntl(pair[1], F_SETPIPE_SZ, 1 << 17));
  ON("io_uring", syscall(425, 1, block));
  ON("keyring", syscall(SYS_add_key, "user", "mark", "1", 1, -1 /* this thread's own */));
  ON("x32", syscall(0x40000000 | SYS_getpid));
  ON("i386", foreign_getpid());
  ON("raise-stack", setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 30, 1 << 30}));
  abort();
}

int main(int count, char **arguments) {
  printf("%d", attempt(arguments[1], count > 2 ? arguments[2] : "") == -1 ? errno : 0);
}
