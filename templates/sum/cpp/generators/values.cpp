// Arguments: the largest n, the largest value, and a seed. A generator prints one input.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char** argv) {
  // mt19937_64 gives the same numbers on every machine. uniform_int_distribution does not, so this uses %.
  std::mt19937_64 random(atoll(argv[3]));
  int n = 1 + random() % atoll(argv[1]);
  printf("%d\n", n);
  for (int i = 1; i <= n; i++) printf("%d%c", int(1 + random() % atoll(argv[2])), i < n ? ' ' : '\n');
}
