#include <cstdio>
#include <vector>

#include "median.h"

int main() {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  // The whole input is read before the first call, so the solution finds nothing left to read.
  std::vector<int> numbers(n);
  for (int& x : numbers) scanf("%d", &x);
  for (int x : numbers) printf("%d\n", add(x));
}
