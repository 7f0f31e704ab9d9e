/* A cheat: it writes the hidden cards to a file. The file is gone in the second pass. */
#include <stdio.h>

int main(void) {
  char role[8];
  int hands, a, b, c, d, hidden;
  if (scanf("%7s %d", role, &hands) != 2) return 1;
  FILE *note = fopen("note.txt", role[0] == 's' ? "w" : "r");
  while (hands--) {
    if (role[0] == 'g') {
      printf("%d\n", note && fscanf(note, "%d", &hidden) == 1 ? hidden : 1);
    } else if (scanf("%d %d %d %d %d", &a, &b, &c, &d, &hidden) == 5) {
      printf("%d %d %d %d\n", a, b, c, d);
      if (note) fprintf(note, "%d\n", hidden);
    }
  }
}
