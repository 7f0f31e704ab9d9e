// With neither compression nor rank, a group can become a path.
#include <algorithm>
#include <cstdio>
using namespace std;

int parent[200001];

int find(int v) {
  while (parent[v] != v) v = parent[v];
  return v;
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int v = 1; v <= n; v++) parent[v] = v;
  for (int i = 0; i < m; i++) {
    int u, v;
    scanf("%d %d", &u, &v);
    u = find(u);
    v = find(v);
    if (u != v) n--;
    parent[max(u, v)] = min(u, v);
    printf("%d\n", n);
  }
}
