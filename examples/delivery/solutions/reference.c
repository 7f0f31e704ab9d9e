/* Goes to the nearest house each time. Then it reverses parts of the round while that makes it shorter. */
#include <stdio.h>
#include <stdlib.h>

static int n, x[200], y[200], order[200];

/* Between the houses at two places of the round. */
static int distance(int i, int j) {
  int a = order[i % n], b = order[j % n];
  return abs(x[a] - x[b]) + abs(y[a] - y[b]);
}

static void swap(int i, int j) {
  int house = order[i];
  order[i] = order[j];
  order[j] = house;
}

int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n; i++) {
    if (scanf("%d %d", &x[i], &y[i]) != 2) return 1;
    order[i] = i;
  }
  for (int i = 1; i < n; i++)
    for (int j = i + 1; j < n; j++)
      if (distance(i - 1, j) < distance(i - 1, i)) swap(i, j);
  for (int improved = 1; improved--;)
    for (int i = 1; i < n; i++)
      for (int j = i + 1; j < n; j++)
        if (distance(i - 1, j) + distance(i, j + 1) < distance(i - 1, i) + distance(j, j + 1)) {
          for (int a = i, b = j; a < b; a++, b--) swap(a, b);
          improved = 1;
        }
  for (int i = 0; i < n; i++) printf("%d\n", order[i] + 1);
}
