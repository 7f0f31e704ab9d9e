from heapq import heappop, heappush, heappushpop

low, high = [], []


def add(x):
    heappush(high, -heappushpop(low, -x))
    if len(high) > len(low):
        heappush(low, -heappop(high))
    return -low[0]
