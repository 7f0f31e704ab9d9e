from bisect import insort

seen = []


def add(x):
    insort(seen, x)
    return seen[len(seen) // 2]
