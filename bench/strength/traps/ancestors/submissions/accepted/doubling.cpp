#include <cstdio>
#include <utility>
using namespace std;

int up[18][200001], depth[200001];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int v = 2; v <= n; v++) {
    scanf("%d", &up[0][v]);
    depth[v] = depth[up[0][v]] + 1;
    for (int k = 1; k < 18; k++) up[k][v] = up[k - 1][up[k - 1][v]];
  }
  for (int i = 0; i < q; i++) {
    int u, v;
    scanf("%d %d", &u, &v);
    if (depth[u] < depth[v]) swap(u, v);
    for (int k = 0; k < 18; k++) {
      if ((depth[u] - depth[v]) >> k & 1) u = up[k][u];
    }
    for (int k = 17; k >= 0; k--) {
      if (up[k][u] != up[k][v]) u = up[k][u], v = up[k][v];
    }
    if (u != v) u = up[0][u];
    printf("%d\n", u);
  }
}
