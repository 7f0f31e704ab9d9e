// Depth-first search over (current cell, unvisited cells), with the editorial's cuts.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

// An unsigned integer of 256 bits, lowest limb first.
class Counter {
 public:
  void increment() {
    for (std::uint32_t& limb : limbs_)
      if (++limb != 0) break;
  }

  std::string decimal() const {
    Limbs rest = limbs_;
    std::string digits;
    do {
      std::uint64_t carry = 0;
      for (auto limb = rest.rbegin(); limb != rest.rend(); ++limb) {
        carry = carry << 32 | *limb;
        *limb = static_cast<std::uint32_t>(carry / 10);
        carry %= 10;
      }
      digits += static_cast<char>('0' + carry);
    } while (rest != Limbs());
    std::reverse(digits.begin(), digits.end());
    return digits;
  }

 private:
  using Limbs = std::array<std::uint32_t, 8>;
  Limbs limbs_ = Limbs();
};

using Cells = std::uint32_t;  // one bit a cell, numbered row by row
const int kMostCells = 31;

int sizeOf(Cells cells) { return static_cast<int>(std::bitset<32>(cells).count()); }
Cells firstOf(Cells cells) { return cells & (~cells + 1); }

class Board {
 public:
  Board(int n, int m) : cellCount_(n * m), columns_(m), moves_(n * m) {
    const int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};
    for (int cell = 0; cell < cellCount_; ++cell) {
      for (int k = 0; k < 8; ++k) {
        const int x = cell / m + dx[k], y = cell % m + dy[k];
        if (0 <= x && x < n && 0 <= y && y < m) moves_[cell] |= Cells(1) << (x * m + y);
      }
    }
  }

  Counter countTours(int x, int y) const {
    Counter tours;
    if (cellCount_ % 2 == 1 && (x + y) % 2 == 1) return tours;  // cut 1
    const Cells start = Cells(1) << (x * columns_ + y);
    search(start, ((Cells(1) << cellCount_) - 1) ^ start, tours);
    return tours;
  }

 private:
  void search(Cells current, Cells unvisited, Counter& tours) const {
    if (unvisited == 0) return tours.increment();
    Cells waiting = candidates(current, unvisited);
    for (int degree = 0; waiting != 0; ++degree) {  // cut 6
      for (Cells rest = waiting; rest != 0; rest &= rest - 1) {
        const Cells next = firstOf(rest);
        if (sizeOf(neighbours(next) & unvisited) != degree) continue;
        waiting ^= next;
        search(next, unvisited ^ next, tours);
      }
    }
  }

  // The moves from `current` that no cut rules out.
  Cells candidates(Cells current, Cells unvisited) const {
    const Cells touched = neighbours(current) & unvisited;
    const int remaining = sizeOf(unvisited);
    if (touched == 0 || remaining == 1) return touched;

    Cells ends = 0;  // cut 2
    for (Cells rest = unvisited; rest != 0; rest &= rest - 1) {
      const int degree = sizeOf(neighbours(firstOf(rest)) & unvisited);
      if (degree == 0) return 0;
      if (degree == 1) ends |= firstOf(rest);
    }
    if (!isConnected(unvisited)) return 0;

    if (sizeOf(ends) > 2) return 0;  // cut 3
    Cells allowed = sizeOf(ends) == 2 ? touched & ends : touched;

    const Cells last = ends & ~touched;  // cut 4
    if (last == 0) return allowed;
    if (sizeOf(last) > 1) return 0;
    if (remaining > 2) allowed &= ~neighbours(last);

    const Cells forced = ends & touched;  // cut 5
    if (sizeOf(forced) > 1) return 0;
    return forced == 0 ? allowed : allowed & forced;
  }

  bool isConnected(Cells cells) const {
    Cells frontier = firstOf(cells), unreached = cells ^ frontier;
    while (frontier != 0 && unreached != 0) {
      const Cells found = neighbours(firstOf(frontier)) & unreached;
      unreached ^= found;
      frontier ^= firstOf(frontier) | found;
    }
    return unreached == 0;
  }

  // A cell's number is the count of bits below its own.
  Cells neighbours(Cells cell) const { return moves_[sizeOf(cell - 1)]; }

  int cellCount_, columns_;
  std::vector<Cells> moves_;
};

int main() {
  int cases, n, m, x, y;
  std::cin >> cases;
  while (cases-- > 0 && std::cin >> n >> m >> x >> y) {
    if (n * m > kMostCells) {
      std::cerr << "a bit set holds " << kMostCells << " cells, and this board has more\n";
      return 1;
    }
    std::cout << Board(n, m).countTours(x, y).decimal() << '\n';
  }
}
