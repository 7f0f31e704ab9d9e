// Sorted values make the tree a path.
#include <cstdio>
using namespace std;

int root, key[200001], child[200001][2];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) {
    int a;
    scanf("%d", &a);
    int below = 0;
    for (int at = root; at; at = child[at][key[at] < a]) {
      if (key[at] < a) below = key[at];
    }
    printf("%d\n", below);
    int* link = &root;
    while (*link && key[*link] != a) link = &child[*link][key[*link] < a];
    if (!*link) key[*link = i] = a;
  }
}
