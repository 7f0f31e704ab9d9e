/* `acts NAME AMOUNT [NAME AMOUNT]…` does each in turn. Each is bounded, so it does no harm if no limit stops it. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MB = 1 << 20 };
static char megabyte[MB];
static char **rest;

static void *spin(void *ms) {
  for (struct timespec used = {0}; used.tv_sec * 1000 + used.tv_nsec / 1000000 < (long)ms;)
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return NULL;
}

static void *sleep_ms(void *ms) { return (void *)(long)usleep((long)ms * 1000); }

static pthread_t thread(void *(*work)(void *), long amount) {
  pthread_t id;
  if (pthread_create(&id, NULL, work, (void *)amount)) exit(90);
  return id;
}

/* Keeps to the first processor that it may use. */
static void pin(void) {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (int last = CPU_SETSIZE - 1; CPU_COUNT(&allowed) > 1; last--) CPU_CLR(last, &allowed);
  sched_setaffinity(0, sizeof allowed, &allowed);
}

static void recurse(long kib) {
  volatile char frame[1000];
  frame[0] = 1;
  if (kib) recurse(kib - 1);
}

static void fill(int fd, long megabytes) {
  while (megabytes--) write(fd, megabyte, MB);
}

static int new_file(void) {
  static int count;
  char name[16];
  sprintf(name, "%d", count++);
  return open(name, O_RDWR | O_CREAT, 0600);
}

static int unlinked_megabyte(void) {
  int fd = open("gone", O_RDWR | O_CREAT, 0600);
  unlink("gone");
  fill(fd, 1);
  return fd;
}

static void map_and_close(int fd) {
  mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0);
  close(fd);
}

/* Reading untouched memory makes page tables and nothing resident. */
static void make_page_tables(long megabytes) {
  long tables = megabytes * 256;
  volatile char *space = mmap(NULL, tables * 2 * MB, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  madvise((void *)space, tables * 2 * MB, MADV_NOHUGEPAGE);
  while (tables--) (void)space[tables * 2 * MB];
}

static void converse(long rounds, int asks) {
  for (long i = 0, heard; i < rounds; i++) {
    if (asks) printf("%ld\n", i), fflush(stdout);
    if (scanf("%ld", &heard) != 1) exit(91);
    if (!asks) printf("%ld\n", -heard), fflush(stdout);
    else if (heard != -i) exit(92);
  }
}

static void print_byte(int unused) { write(1, "x", 1); }

static void *print_later(void *ms) {
  sleep_ms(ms);
  print_byte(0);
  return NULL;
}

static void *share(long megabytes) {
  return memset(mmap(NULL, megabytes * MB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, megabytes * MB);
}

static void *perform(void *unused) {
  while (*rest) {
    const char *name = *rest++;
    long n = atol(*rest++);
#define ON(label) if (!strcmp(name, label))
    ON("exit") exit(n);
    ON("raise") raise(n);
    ON("abort") abort();
    ON("ignore") signal(n, SIG_IGN);
    ON("pin") pin();
    ON("spin") spin((void *)n);
    ON("spin-aside") thread(spin, n);
    ON("sleep") sleep_ms((void *)n);
    ON("threads") while (n--) thread(sleep_ms, 20000);
    ON("end-first-thread") thread(perform, 0), pthread_exit(NULL);
    ON("touch") memset(malloc(n * MB), 1, n * MB);
    ON("reserve") *(volatile char *)malloc(n * MB) = 1;
    ON("tables") make_page_tables(n);
    ON("recurse") recurse(n * 1024);
    ON("print") write(1, megabyte, n);
    ON("flood") fill(1, n);
    ON("flood-stderr") fputs("first", stderr), fill(2, n), fputs("last", stderr);
    ON("file") fill(new_file(), n);
    ON("files") while (n--) fill(new_file(), 1);
    ON("empty-files") while (n--) close(new_file());
    ON("unlinked") while (n--) unlinked_megabyte();
    ON("mapped") while (n--) map_and_close(unlinked_megabyte());
    ON("nest") while (n--) mkdir("d", 0700), chdir("d");
    /* Only into a private /tmp: the machine's would keep the files. */
    ON("enter-tmp") if (access("/proc/fs/tmp", F_OK) || chdir("/tmp")) exit(93);
    ON("lock") mkdir("locked", 0300), mkdir("locked/shut", 0), chdir("locked");
    ON("tmpfiles") while (n--) fill(fileno(tmpfile()), 1);
    ON("share") munmap(share(n), n * MB);
    ON("hide-shared") madvise(share(n), n * MB, MADV_DONTNEED);
    ON("open") while (n--) if (open("/dev/null", O_RDONLY) < 0) exit(93);
    ON("pipes") while (n--) if (pipe((int[2]){0})) exit(93);
    ON("socket-pairs") while (n--) if (socketpair(AF_UNIX, SOCK_STREAM, 0, (int[2]){0})) exit(93);
    ON("own-limit") if (prlimit(getpid(), RLIMIT_STACK, NULL, &(struct rlimit){0})) exit(93);
    ON("print-aside") thread(print_later, n);
    ON("print-on-alarm") signal(SIGALRM, print_byte), ualarm(n * 1000, 0);
    ON("poll") poll(&(struct pollfd){0, POLLIN}, 1, n);
    /* For each byte of input it sleeps or computes, and then replies. */
    ON("serve-sleeping") while (getchar() != EOF) sleep_ms((void *)n), print_byte(0);
    ON("serve-computing") for (long done = 1; getchar() != EOF; done++) spin((void *)(n * done)), print_byte(0);
    ON("query") while (n--) print_byte(0), getchar();
    ON("pause") system("pause");
    ON("pid") fprintf(stderr, "%d\n", getpid());
    ON("setsid") setsid();
    /* Children do the remaining acts. Their parent waits for them, or gives them a moment and exits. */
    ON("children") while (n-- > 0 && fork()) if (!n) { while (wait(NULL) > 0) continue; exit(0); }
    ON("in-turn") while (n-- > 0 && fork()) if (wait(NULL), !n) exit(0);
    ON("orphan") if (fork()) { while (access("0", F_OK)) usleep(1000); exit(0); }
    ON("ask") converse(n, 1);
    ON("answer") converse(n, 0);
    ON("read") while (n-- && getchar() != EOF) continue;
  }
  return unused;
}

int main(int count, char **arguments) {
  rest = arguments + 1;
  perform(NULL);
}
