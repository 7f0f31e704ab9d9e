#include <cstdio>
#include <vector>

#include "median.h"

int main() {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  // All is read before the first call, so a solution that reads on finds nothing.
  std::vector<int> numbers(n);
  for (int& x : numbers) scanf("%d", &x);
  for (int x : numbers) printf("%d\n", add(x));
}
