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
  priority_queue<pair<long long, int>> open;
  open.push({0, 1});
  while (!open.empty()) {
    auto [key, u] = open.top();
    open.pop();
    if (-key > best[u]) continue;
    for (auto [v, w] : roads[u]) {
      if (best[u] + w >= best[v]) continue;
      best[v] = best[u] + w;
      open.push({-best[v], v});
    }
  }
  for (int v = 2; v <= n; v++) printf("%lld\n", best[v]);
}
