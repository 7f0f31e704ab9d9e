// Plain backtracking, as most students write it. In C++ it fits the time limit without any cut.
#include <bits/stdc++.h>
using namespace std;

int n, m;
long long tours;
const int MOST_CELLS = 25;
vector<int> jumps[MOST_CELLS];
bool visited[MOST_CELLS];

void dfs(int cell, int steps) {
  if (steps == n * m) {
    tours++;
    return;
  }
  for (int next : jumps[cell]) {
    if (visited[next]) continue;
    visited[next] = true;
    dfs(next, steps + 1);
    visited[next] = false;
  }
}

int main() {
  int cases, x, y;
  cin >> cases;
  while (cases--) {
    cin >> n >> m >> x >> y;
    if (n * m > MOST_CELLS) {
      cerr << "the arrays hold " << MOST_CELLS << " cells, and this board has more\n";
      return 1;
    }
    for (int a = 0; a < n * m; a++) {
      jumps[a].clear();
      for (int b = 0; b < n * m; b++)
        if (abs((a / m - b / m) * (a % m - b % m)) == 2) jumps[a].push_back(b);
    }
    tours = 0;
    visited[x * m + y] = true;
    dfs(x * m + y, 1);
    visited[x * m + y] = false;
    cout << tours << "\n";
  }
}
