import { expect, test } from "vitest";
import { python2Sign } from "./python2.ts";

test.each([
  "#!/usr/bin/env python2\nprint(1)",
  "#!/usr/bin/env python\nif x: print best+1",
  'print"a"',
  "print >>sys.stderr, 1",
  "try: f()\nexcept ValueError, e: pass",
  "x = 10L",
  "print(int(raw_input()))",
  "read = raw_input",
])("%j is Python 2", (source) => {
  expect(python2Sign(source)).toBe(source.includes("python2") ? "stated" : "code");
});

test.each([
  "#!/usr/bin/env pypy3\nprint x",
  '"""\nprint the answer\n"""\nprint (1)  # was: print x',
  'say = print if loud else str\nprint = sys.stdout.write\nprint("a: print b")',
  '"""a \\"""\nprint x\n"""',
  "plot.xrange(1)",
  "def inside(x, xrange): return x in xrange",
  "from past.builtins import xrange\nxrange(3)",
  "raw_input = input\nraw_input()",
  "try:\n  input = raw_input\nexcept: pass",
  "def xrange(n): pass\nxrange(3)",
  "line = raw_input() if sys.version_info[0] < 3 else input()",
])("%j is not", (source) => {
  expect(python2Sign(source)).toBeUndefined();
});
