#include <queue>

#include "median.h"

// The smaller half, with the median on top, and the larger half, negated.
static std::priority_queue<int> low, high;

int add(int x) {
  low.push(x);
  high.push(-low.top());
  low.pop();
  if (high.size() > low.size()) {
    low.push(-high.top());
    high.pop();
  }
  return low.top();
}
