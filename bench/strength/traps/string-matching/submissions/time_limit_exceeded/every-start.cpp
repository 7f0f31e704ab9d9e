// Quadratic where long parts of the word match at many places.
#include <cstdio>
#include <cstring>
using namespace std;

char text[500001], word[500001];

int main() {
  scanf("%s %s", text, word);
  int n = strlen(text), m = strlen(word), count = 0;
  for (int i = 0; i + m <= n; i++) {
    int k = 0;
    while (k < m && text[i + k] == word[k]) k++;
    if (k == m) count++;
  }
  printf("%d\n", count);
}
