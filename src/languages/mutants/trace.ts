/** Places in the code share this many counters. */
const COUNTERS = 4096;
const MARK = "ojpack-trace";

/** What a run did, counted by the compiler. It is the same on every run, unlike time. */
export interface Trace {
  /** A number for each branch that was taken. */
  branches: number[];
  /** The same, with roughly how often: once, twice or three times, up to 15, or more. */
  counted: number[];
  /** How many branches were taken in all. */
  steps: number;
}

/** Tracing makes Python ten times slower, so it stops after this many lines. */
const MOST_PYTHON_STEPS = 100_000;

/** A program that reports its trace on standard error. Undefined for a language that cannot. */
export function withTrace(source: Buffer, language: string): { contents: Buffer; flags: string[] } | undefined {
  if (language === "c" || language === "cpp")
    return { contents: Buffer.concat([source, Buffer.from(C_TRACE)]), flags: ["-fsanitize-coverage=trace-pc"] };
  if (language !== "python" && language !== "pypy") return undefined;
  return { contents: Buffer.concat([Buffer.from(PYTHON_TRACE), source]), flags: [] };
}

/** Comes before a Python source. A step from one of its lines to another counts as a branch. */
const PYTHON_TRACE = `def ojpack_trace():
    import atexit, posix, sys, threading
    main = sys._getframe(1)
    hits, last, steps = [0] * ${COUNTERS}, 0, 0
    def count(frame, event, _):
        nonlocal last, steps
        if frame.f_code.co_filename != main.f_code.co_filename: return None
        line = frame.f_lineno or 0
        hits[(last * 61 + line) % ${COUNTERS}] += 1
        last, steps = line, steps + 1
        if steps < ${MOST_PYTHON_STEPS}: return count
        sys.settrace(None)
    def report():
        sys.settrace(None)
        counts = "".join(["0122333333333333"[n] if n < 16 else "4" for n in hits])
        posix.write(2, f"\\n${MARK} {steps} {counts}\\n".encode())
    atexit.register(report)
    main.f_trace = count
    threading.settrace(count)
    sys.settrace(count)
ojpack_trace()
`;

/**
 * Follows a C or C++ source. The compiler calls its first function at every branch, and the second prints the counts on
 * standard error. It includes no header and uses long names, since the source's macros are still in force.
 */
const C_TRACE = `
#undef int
#undef long
#undef char
#undef for
#undef if
#ifdef __clang__
#define OJPACK_UNTRACED no_sanitize("coverage")
#else
#define OJPACK_UNTRACED no_sanitize_coverage
#endif
#ifdef __cplusplus
extern "C" {
#endif
static unsigned long long ojpack_hits[${COUNTERS}];
int ojpack_print(int, const char *, ...) __asm__("dprintf");
__attribute__((OJPACK_UNTRACED)) void __sanitizer_cov_trace_pc(void) {
  unsigned ojpack_at = (unsigned)((char *)__builtin_return_address(0) - (char *)ojpack_hits);
  ojpack_hits[(ojpack_at * 2654435761u >> 16) % ${COUNTERS}]++;
}
__attribute__((OJPACK_UNTRACED, destructor)) static void ojpack_report(void) {
  static char ojpack_text[${COUNTERS + 1}];
  unsigned long long ojpack_steps = 0;
  int ojpack_i;
  for (ojpack_i = 0; ojpack_i < ${COUNTERS}; ojpack_i++) {
    unsigned long long ojpack_n = ojpack_hits[ojpack_i];
    ojpack_steps += ojpack_n;
    ojpack_text[ojpack_i] = (char)('0' + (ojpack_n > 0) + (ojpack_n > 1) + (ojpack_n > 3) + (ojpack_n > 15));
  }
  ojpack_print(2, "\\n${MARK} %llu %s\\n", ojpack_steps, ojpack_text);
}
#ifdef __cplusplus
}
#endif
`;

/** Undefined where the program did not end in the usual way, or was not traced. */
export function readTrace(stderr: string): Trace | undefined {
  const start = stderr.lastIndexOf(MARK);
  const [, steps, counts] = start < 0 ? [] : stderr.slice(start).trimEnd().split(" ");
  if (counts?.length !== COUNTERS) return undefined;
  const trace: Trace = { branches: [], counted: [], steps: Number(steps) };
  for (const { index, 0: count } of counts.matchAll(/[1-4]/g)) {
    trace.branches.push(index);
    trace.counted.push(index + COUNTERS * Number(count));
  }
  return trace;
}
