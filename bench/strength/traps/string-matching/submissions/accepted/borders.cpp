#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;

char text[500001], word[500001];

int main() {
  scanf("%s %s", text, word);
  int n = strlen(text), m = strlen(word), count = 0;
  vector<int> border(m + 1, -1);
  for (int i = 0, k = -1; i < m; i++) {
    while (k >= 0 && word[k] != word[i]) k = border[k];
    border[i + 1] = ++k;
  }
  for (int i = 0, k = 0; i < n; i++) {
    while (k >= 0 && word[k] != text[i]) k = border[k];
    if (++k == m) count++;
  }
  printf("%d\n", count);
}
