/* Preloaded into a program, to run it many times in one process. Before the program's own constructors it saves the
 * process's memory, and after each exit it puts that back. It needs no right that the program lacks, and enforces no
 * limit: the runner does. Whatever it cannot undo ends the process. frames.ts describes its input and output. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { MARK = 0x6f6a7270, NR_CLOSE_RANGE = 436, MOST_RANGES = 256, MOST_FILES = 3 };
enum { MOST_OUTPUT = 1 << 20, ERRORS_KEPT = 8192, MOST_SAVED = 16 << 20 };
/* Up to this size, copying a whole mapping is quicker than having the kernel drop its pages. */
enum { COPIED_WHOLE = 256 << 10 };
/* Far above those that a program opens. The files of a run come last, its standard input first among them. */
enum { BATCH = 100, RESULTS, FOLDER, THREADS, OUTPUT, ERRORS, FILES };

typedef struct {
  char *start, *end;
} Range;

typedef struct {
  size_t count;
  Range items[MOST_RANGES];
} Ranges;

/* All that outlasts a run. It lies in a mapping of its own, which is never put back. */
static struct {
  ucontext_t start, server;
  char **argv, *heap_end;
  long thread;
  int status;
  off_t read;
  clock_t started;
  Ranges unmapped, dropped, copied;
  char stack[1 << 16], leftovers[256], words[1 << 16];
  struct {
    uint32_t mark, status, output, errors;
    char bytes[MOST_OUTPUT + ERRORS_KEPT];
  } result;
  char saved[MOST_SAVED];
} *own;

/* System calls are made by number, since a C program may well have a `read` or a `write` of its own. */
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
#define EACH(range, ranges) for (Range *range = own->ranges.items; range < own->ranges.items + own->ranges.count; range++)

static void require(int condition) {
  if (!condition) CALL(exit_group, 0);
}

static void add(Ranges *ranges, char *start, char *end) {
  if (ranges->count && ranges->items[ranges->count - 1].end == start) ranges->items[ranges->count - 1].end = end;
  else if (start < end) {
    require(ranges->count < MOST_RANGES);
    ranges->items[ranges->count++] = (Range){start, end};
  }
}

/* Of a large mapping, such as that of the global arrays, only the pages in use are saved. */
static void plan_to_restore(char *start, char *end) {
  if (end - start <= COPIED_WHOLE) return add(&own->copied, start, end);
  add(&own->dropped, start, end);
  long page = getpagesize();
  require((end - start) / page <= MOST_SAVED && !CALL(mincore, start, end - start, own->saved));
  for (char *at = start, *in_use = own->saved; at < end; at += page)
    if (*in_use++ & 1) add(&own->copied, at, at + page);
}

static void save_memory(void) {
  char *text = own->result.bytes, *last = NULL;
  long maps = CALL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY), length = 0;
  for (long got; (got = CALL(read, maps, text + length, MOST_OUTPUT - length)); length += got) require(got > 0);
  /* The page of old system calls, if there is one, has the highest bit of its address set. */
  for (char *line = text; line < text + length && strncmp(line, "ffffffff", 8); line = strchr(line, '\n') + 1) {
    char *start = (char *)strtoul(line, &line, 16), *end = (char *)strtoul(line + 1, &line, 16);
    add(&own->unmapped, last, start);
    last = end;
    if (line[2] == 'w' && start != (char *)own) plan_to_restore(start, end);
  }
  own->heap_end = (char *)CALL(brk, 0);
  char *to = own->saved;
  EACH(range, copied) {
    require(range->end - range->start <= own->saved + MOST_SAVED - to);
    to = mempcpy(to, range->start, range->end - range->start);
  }
}

static void restore_memory(void) {
  require(CALL(brk, own->heap_end) == (long)own->heap_end);
  EACH(range, unmapped) require(!CALL(munmap, range->start, range->end - range->start));
  EACH(range, dropped) require(!CALL(madvise, range->start, range->end - range->start, MADV_DONTNEED));
  char *from = own->saved;
  EACH(range, copied) {
    memcpy(range->start, from, range->end - range->start);
    from += range->end - range->start;
  }
}

static void take(void *into, size_t length) {
  require(CALL(pread64, BATCH, into, length, own->read) == (long)length);
  own->read += length;
}

static uint32_t take_piece(char *into, size_t room) {
  uint32_t length;
  take(&length, sizeof length);
  require(length < room);
  take(into, length);
  into[length] = 0;
  return length;
}

static void connect_stream(int file, int stream) {
  require(!CALL(lseek, file, 0L, SEEK_SET) && CALL(dup3, file, stream, 0) == stream);
}

static long size_of(int file) { return CALL(lseek, file, 0L, SEEK_END); }

static void cut(int file, long length) { require(size_of(file) <= length || !CALL(ftruncate, file, length)); }

/* The words replace the arguments, and those that are left over set variables. The end of the batch ends the process. */
static void prepare_run(uint32_t files) {
  char **argument = own->argv + 1, *end = own->words + take_piece(own->words, sizeof own->words);
  for (char *word = own->words; word < end; word += strlen(word) + 1) {
    if (*argument) *argument++ = word;
    else putenv(word);
  }
  for (int file = FILES; file < FILES + files; file++) {
    long length = take_piece(own->result.bytes, sizeof own->result.bytes);
    require(CALL(pwrite64, file, own->result.bytes, length, 0L) == length);
    cut(file, length);
  }
  require(!syscall(NR_CLOSE_RANGE, 3, BATCH - 1, 0));
  cut(OUTPUT, 0);
  cut(ERRORS, 0);
  connect_stream(FILES, STDIN_FILENO);
  connect_stream(OUTPUT, STDOUT_FILENO);
  connect_stream(ERRORS, STDERR_FILENO);
}

static void report_run(void) {
  for (char *name = own->leftovers; *name; name += strlen(name) + 1) CALL(unlinkat, FOLDER, name, 0);
  char *bytes = own->result.bytes;
  /* The entries "." and ".." take 24 bytes each. */
  require(!CALL(lseek, FOLDER, 0L, SEEK_SET) && CALL(getdents64, FOLDER, bytes, MOST_OUTPUT) <= 48);
  long output = size_of(OUTPUT), all_errors = size_of(ERRORS);
  long errors = all_errors < ERRORS_KEPT ? all_errors : ERRORS_KEPT;
  require(output <= MOST_OUTPUT && CALL(pread64, OUTPUT, bytes, output, 0L) == output);
  require(CALL(pread64, ERRORS, bytes + output, errors, all_errors - errors) == errors);
  own->result.mark = MARK;
  own->result.status = own->status & 0xff;
  own->result.output = output;
  own->result.errors = errors;
  long length = bytes + output + errors - (char *)&own->result;
  require(CALL(write, RESULTS, &own->result, length) == length);
}

static void undo_run(void) {
  struct stat threads;
  require(!CALL(fstat, THREADS, &threads) && threads.st_nlink == 3);
  restore_memory();
  static const int caught[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGALRM};
  for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) CALL(rt_sigaction, caught[i], (long[4]){0}, NULL, 8L);
}

static clock_t cpu_time(void) {
  struct timespec used;
  CALL(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (1000000000 / CLOCKS_PER_SEC);
}

/* For a program that works until its clock shows a fixed time. */
clock_t clock(void) { return cpu_time() - (own ? own->started : 0); }

static void serve(void) {
  uint32_t files;
  take(&files, sizeof files);
  take_piece(own->leftovers, sizeof own->leftovers - 1);
  save_memory();
  for (;;) {
    prepare_run(files);
    own->started = cpu_time();
    swapcontext(&own->server, &own->start);
    report_run();
    undo_run();
  }
}

/* The first to be registered, so it runs after every destructor. All that `exit` would still do is to flush. */
static void end_run(int status, void *unused) {
  if (syscall(SYS_gettid) != own->thread) return;
  fcloseall();
  own->status = status;
  setcontext(&own->server);
}

static void keep_as(int place, long file) { require(CALL(dup3, file, place, O_CLOEXEC) == place); }

__attribute__((constructor)) static void begin(int argc, char **argv) {
  /* Where the program starts itself again, or starts another, that one has no batch and runs as usual. */
  uint32_t mark = 0;
  CALL(pread64, STDIN_FILENO, &mark, sizeof mark, 0L);
  if (mark != MARK) return;
  /* The closed page on each side keeps the kernel from joining it to a neighbour. */
  long page = getpagesize();
  char *room = (char *)CALL(mmap, NULL, sizeof *own + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1L, 0L);
  own = (void *)(room + page);
  require(room != MAP_FAILED && !CALL(mprotect, own, sizeof *own, PROT_READ | PROT_WRITE));
  own->argv = argv;
  own->thread = syscall(SYS_gettid);
  own->read = sizeof mark;
  keep_as(BATCH, STDIN_FILENO);
  keep_as(RESULTS, STDOUT_FILENO);
  keep_as(FOLDER, CALL(openat, AT_FDCWD, ".", O_RDONLY | O_DIRECTORY));
  keep_as(THREADS, CALL(openat, AT_FDCWD, "/proc/self/task", O_RDONLY | O_DIRECTORY));
  for (int file = OUTPUT; file < FILES + MOST_FILES; file++)
    keep_as(file, CALL(openat, FOLDER, ".", O_TMPFILE | O_RDWR, 0600));
  on_exit(end_run, NULL);
  getcontext(&own->server);
  own->server.uc_stack = (stack_t){.ss_sp = own->stack, .ss_size = sizeof own->stack};
  makecontext(&own->server, serve, 0);
  swapcontext(&own->start, &own->server);
}
