// One step at a time, which is slow for distant nodes of a deep tree.
#include <cstdio>
using namespace std;

int parent[200001];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
  for (int i = 0; i < q; i++) {
    int u, v;
    scanf("%d %d", &u, &v);
    while (u != v) {
      if (u > v) u = parent[u];
      else v = parent[v];
    }
    printf("%d\n", u);
  }
}
