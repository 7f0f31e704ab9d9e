// Depth-first search over (current cell, unvisited cells), cut only by conditions that every tour meets.
// The cuts are numbered as in the editorial, which proves them.
import { readFileSync } from "node:fs";

/** One bit a cell, numbered row by row. Bitwise operators have room for 31 cells. */
type Cells = number;

const [cases, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number) as [number, ...number[]];
for (let index = 0; index < cases; index++) {
  const [rows, columns, x, y] = numbers.slice(4 * index, 4 * index + 4) as [number, number, number, number];
  console.log(String(countTours(rows, columns, x, y)));
}

function countTours(rows: number, columns: number, x: number, y: number): bigint {
  const cellCount = rows * columns;
  if (cellCount > 31) throw new RangeError(`a bit set holds 31 cells, and a ${rows} x ${columns} board has more`);
  // Cut 1: moves alternate colours, and on an odd board the corners' colour has one cell more.
  if (cellCount % 2 === 1 && (x + y) % 2 === 1) return 0n;

  const moves = knightMoves(rows, columns);
  const neighbours = (cell: Cells): Cells => moves[31 - Math.clz32(cell)] as Cells;
  let tours = 0n;

  const start = 1 << (x * columns + y);
  search(start, (2 ** cellCount - 1) ^ start);
  return tours;

  function search(current: Cells, unvisited: Cells): void {
    if (unvisited === 0) {
      tours++;
      return;
    }
    // Cut 6: the candidates of lowest degree go first, and all are tried.
    let waiting = candidates(current, unvisited);
    for (let degree = 0; waiting !== 0; degree++) {
      for (let rest = waiting; rest !== 0; rest &= rest - 1) {
        const next = first(rest);
        if (size(neighbours(next) & unvisited) !== degree) continue;
        waiting ^= next;
        search(next, unvisited ^ next);
      }
    }
  }

  /** The moves from `current` that no cut rules out. */
  function candidates(current: Cells, unvisited: Cells): Cells {
    const touched = neighbours(current) & unvisited;
    const remaining = size(unvisited);
    if (touched === 0 || remaining === 1) return touched;

    // Cut 2: the rest of the tour is one path through the unvisited cells.
    let ends: Cells = 0;
    for (let rest = unvisited; rest !== 0; rest &= rest - 1) {
      const degree = size(neighbours(first(rest)) & unvisited);
      if (degree === 0) return 0;
      if (degree === 1) ends |= first(rest);
    }
    if (!isConnected(unvisited)) return 0;

    // Cut 3: a cell of degree 1 is an end of that path, which has two ends and begins with the next move.
    if (size(ends) > 2) return 0;
    let allowed = size(ends) === 2 ? touched & ends : touched;

    // Cut 4: an end out of reach is the last cell, so the one way into it waits until only the two remain.
    const last = ends & ~touched;
    if (last === 0) return allowed;
    if (size(last) > 1) return 0;
    if (remaining > 2) allowed &= ~neighbours(last);

    // Cut 5: every other cell is both entered and left. One with just two usable edges needs them both.
    const forced = ends & touched;
    if (size(forced) > 1) return 0;
    return forced === 0 ? allowed : allowed & forced;
  }

  function isConnected(cells: Cells): boolean {
    let frontier = first(cells);
    let unreached = cells ^ frontier;
    while (frontier !== 0 && unreached !== 0) {
      const found = neighbours(first(frontier)) & unreached;
      unreached ^= found;
      frontier ^= first(frontier) | found;
    }
    return unreached === 0;
  }
}

/** For each cell's number, the cells that are one move away. */
function knightMoves(rows: number, columns: number): Int32Array {
  return Int32Array.from({ length: rows * columns }, (_, cell) => {
    let targets: Cells = 0;
    for (const dx of [-2, -1, 1, 2]) {
      const x = Math.floor(cell / columns) + dx;
      for (const dy of [3 - Math.abs(dx), Math.abs(dx) - 3]) {
        const y = (cell % columns) + dy;
        if (x >= 0 && x < rows && y >= 0 && y < columns) targets |= 1 << (x * columns + y);
      }
    }
    return targets;
  });
}

function first(cells: Cells): Cells {
  return cells & -cells;
}

function size(cells: Cells): number {
  let count = 0;
  for (let rest = cells; rest !== 0; rest &= rest - 1) count++;
  return count;
}
