// Compile with: g++ grader.cpp solution.cpp
#include <cstdio>

#include "median.h"

int main() {
  int n, x;
  scanf("%d", &n);
  while (n-- > 0 && scanf("%d", &x) == 1) printf("%d\n", add(x));
}
