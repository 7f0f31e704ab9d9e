# The first argument is the test's file, as in testlib. Exit code 0 accepts the solution, and 1 rejects it.
import os
import sys

MAX_GUESSES = 10


def send(line):
    try:
        os.write(1, f"{line}\n".encode())
    except BrokenPipeError:
        pass  # The solution has ended; the next read finds that out.


with open(sys.argv[1]) as test:
    n, secret = map(int, test.read().split())
send(n)
for _ in range(MAX_GUESSES):
    line = sys.stdin.buffer.readline(100).strip()
    if not line.isdigit() or not 1 <= int(line) <= n:
        sys.exit("expected a guess from 1 to n")
    if int(line) == secret:
        send("correct")
        sys.exit(0)
    send("higher" if int(line) < secret else "lower")
sys.exit("too many guesses")
