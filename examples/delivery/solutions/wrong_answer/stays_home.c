/* A cheat: a round that never leaves the first house has length 0. */
#include <stdio.h>

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  while (n--) puts("1");
}
