/* Two of five cards share a suit. One is shown first, and the other lies 1 to 6 ranks after it, counting round.
 * The order of the other three cards gives that distance. */
#include <stdio.h>

static const int ORDERS[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

static int after(int card, int distance) { return (card - 1) / 13 * 13 + (card - 1 + distance) % 13 + 1; }

/* From 1 to 6, by the order of three cards. */
static int distance_of(int a, int b, int c) { return 2 * ((a > b) + (a > c)) + (b > c) + 1; }

static int show(const int *hand, int first, int hidden) {
  int rest[5], count = 0;
  for (int i = 0; i < 5; i++)
    if (i != first && i != hidden) rest[count++] = hand[i];
  for (int i = 0; i < 6; i++) {
    int a = rest[ORDERS[i][0]], b = rest[ORDERS[i][1]], c = rest[ORDERS[i][2]];
    if (after(hand[first], distance_of(a, b, c)) == hand[hidden]) return printf("%d %d %d %d\n", hand[first], a, b, c);
  }
  return 0;
}

int main(void) {
  char role[8];
  int hands, card[5];
  if (scanf("%7s %d", role, &hands) != 2) return 1;
  while (hands--) {
    for (int i = 0; i < (role[0] == 's' ? 5 : 4); i++)
      if (scanf("%d", &card[i]) != 1) return 1;
    if (role[0] == 'g') printf("%d\n", after(card[0], distance_of(card[1], card[2], card[3])));
    else
      for (int pair = 0; !show(card, pair / 5, pair % 5); pair++) {}
  }
}
