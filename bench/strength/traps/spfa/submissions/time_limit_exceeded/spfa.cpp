// A node may enter the queue once for every other node.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<pair<int, int>>> roads(n + 1);
  for (int i = 0; i < m; i++) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    roads[u].push_back({v, w});
    roads[v].push_back({u, w});
  }
  vector<long long> best(n + 1, 1LL << 60);
  best[1] = 0;
  vector<bool> waiting(n + 1);
  queue<int> open;
  open.push(1);
  while (!open.empty()) {
    int u = open.front();
    open.pop();
    waiting[u] = false;
    for (auto [v, w] : roads[u]) {
      if (best[u] + w >= best[v]) continue;
      best[v] = best[u] + w;
      if (!waiting[v]) open.push(v);
      waiting[v] = true;
    }
  }
  for (int v = 2; v <= n; v++) printf("%lld\n", best[v]);
}
