# Arguments: the largest n, the largest value, and a seed. A generator prints one input.
import random
import sys

max_n, max_value, seed = map(int, sys.argv[1:])
random.seed(seed)
n = random.randint(1, max_n)
print(n)
print(*(random.randint(1, max_value) for _ in range(n)))
