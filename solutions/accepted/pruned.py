"""Search with cuts 1 to 3 of the editorial, remembering each state's count.

CPython pays for every step of a loop, so degrees and connectivity are found for all cells at once, by shifting bit sets.
"""

import sys
from functools import lru_cache

# Cell (x, y) is bit x * STRIDE + y. Two spare columns keep a move from wrapping into the next row.
STRIDE = 7
SHIFTS = (STRIDE - 2, STRIDE + 2, 2 * STRIDE - 1, 2 * STRIDE + 1)


def neighbours(cells):
    a, b, c, d = SHIFTS
    return cells << a | cells >> a | cells << b | cells >> b | cells << c | cells >> c | cells << d | cells >> d


def path_ends(cells):
    """The cells with at most one neighbour among `cells`."""
    once = twice = 0
    for shift in SHIFTS:
        up, down = cells << shift, cells >> shift
        twice |= once & (up | down) | up & down
        once |= up | down
    return cells & ~twice


def is_connected(cells):
    frontier = cells & -cells
    while frontier:
        cells ^= frontier
        frontier = neighbours(frontier) & cells
    return cells == 0


@lru_cache(maxsize=None)
def count_tours(current, unvisited):
    if unvisited == 0:
        return 1
    moves = neighbours(current) & unvisited
    ends = path_ends(unvisited)
    end_count = bin(ends).count("1")
    if end_count == 2:
        moves &= ends
    if moves == 0 or end_count > 2 or not is_connected(unvisited):
        return 0
    tours = 0
    while moves:
        move = moves & -moves
        moves ^= move
        tours += count_tours(move, unvisited ^ move)
    return tours


def main():
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers)):
        n, m, x, y = (next(numbers) for _ in range(4))
        if m > STRIDE - 2:
            sys.exit(f"a row holds {STRIDE - 2} cells, and this board has more")
        board = sum(((1 << m) - 1) << (row * STRIDE) for row in range(n))
        start = 1 << (x * STRIDE + y)
        wrong_colour = n * m % 2 == 1 and (x + y) % 2 == 1
        print(0 if wrong_colour else count_tours(start, board ^ start))


main()
