/* It works for four of every six sizes. */
#include <stdio.h>

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  for (int column = 2; column <= n; column += 2) printf("%d\n", column);
  for (int column = 1; column <= n; column += 2) printf("%d\n", column);
}
