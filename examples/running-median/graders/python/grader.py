import sys

# All is read before the solution is loaded, so a solution that reads on finds nothing.
numbers = [int(word) for word in sys.stdin.read().split()[1:]]

import solution

print("\n".join(str(solution.add(x)) for x in numbers))
