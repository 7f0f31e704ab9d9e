import sys

# The whole input is read before the solution is loaded, so the solution finds nothing left to read.
numbers = [int(word) for word in sys.stdin.read().split()[1:]]

import solution

print("\n".join(str(solution.add(x)) for x in numbers))
