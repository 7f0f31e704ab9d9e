/* The even columns, then the odd ones. Where n leaves 2 or 3 when divided by 6, a few queens must move. */
#include <stdio.h>

static void every_second(int from, int to) {
  for (int column = from; column <= to; column += 2) printf("%d\n", column);
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  if (n % 6 == 2) {
    every_second(2, n);
    puts("3\n1");
    every_second(7, n);
    puts("5");
  } else if (n % 6 == 3) {
    every_second(4, n);
    puts("2");
    every_second(5, n);
    puts("1\n3");
  } else {
    every_second(2, n);
    every_second(1, n);
  }
}
