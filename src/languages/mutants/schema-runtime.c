/* Follows the source of a schema. The original runs, and forks where it first reaches each wanted mutant. The child goes
 * on as that mutant while the original waits, so a mutant that is not reached costs nothing. A child's output stands
 * between two marks on standard output. There is no header and all names are long: the source's macros still apply. */
#undef int
#undef long
#undef char
#undef for
#undef if
char *ojpack_getenv(const char *) __asm__("getenv");
long ojpack_atol(const char *) __asm__("atol");
long ojpack_seek(int, long, int) __asm__("lseek");
int ojpack_fork(void) __asm__("fork");
int ojpack_waitpid(int, int *, int) __asm__("waitpid");
int ojpack_print(int, const char *, ...) __asm__("dprintf");
int ojpack_timer(int, const long *, long *) __asm__("setitimer");
void ojpack_exit(int) __asm__("_exit");

enum { OJPACK_OFF, OJPACK_WANTED, OJPACK_ON, OJPACK_CPU_TIMER = 2 };

unsigned char ojpack_state[OJPACK_MUTANTS];
unsigned long ojpack_steps_left = -1;

__attribute__((constructor(101))) static void ojpack_start(void) {
  const char *ojpack_wanted = ojpack_getenv("OJPACK_WANTED");
  int ojpack_i;
  for (ojpack_i = 0; ojpack_i < OJPACK_MUTANTS; ojpack_i++) ojpack_state[ojpack_i] = ojpack_wanted[ojpack_i] == '1';
}

static void ojpack_become(unsigned ojpack_mutant) {
  long ojpack_ms = ojpack_atol(ojpack_getenv("OJPACK_MS"));
  long ojpack_time[4] = {0, 0, ojpack_ms / 1000, ojpack_ms % 1000 * 1000};
  __builtin_memset(ojpack_state, OJPACK_OFF, OJPACK_MUTANTS);
  ojpack_state[ojpack_mutant] = OJPACK_ON;
  ojpack_steps_left = ojpack_atol(ojpack_getenv("OJPACK_STEPS"));
  ojpack_timer(OJPACK_CPU_TIMER, ojpack_time, 0);
}

/* Whether the mutant is switched on. */
unsigned ojpack_reach(unsigned ojpack_mutant) {
  long ojpack_read;
  int ojpack_child, ojpack_status = 0;
  if (ojpack_steps_left == 0) ojpack_exit(1);
  if (ojpack_state[ojpack_mutant] == OJPACK_ON) return 1;
  ojpack_state[ojpack_mutant] = OJPACK_OFF;
  ojpack_read = ojpack_seek(0, 0, 1);
  ojpack_print(1, "\001ojpack %u\002", ojpack_mutant);
  ojpack_child = ojpack_fork();
  if (ojpack_child == 0) {
    ojpack_become(ojpack_mutant);
    return 1;
  }
  ojpack_waitpid(ojpack_child, &ojpack_status, 0);
  ojpack_print(1, "\001ojpack %u\002", ojpack_status);
  ojpack_seek(0, ojpack_read, 0);
  return 0;
}
