// It walks through a whole run of busy days.
#include <algorithm>
#include <cstdio>
using namespace std;

int busy[200001];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 0; i < n; i++) scanf("%d", &busy[i]);
  while (q--) {
    int day;
    scanf("%d", &day);
    for (int i = lower_bound(busy, busy + n, day) - busy; busy[i] == day; i++) day++;
    printf("%d\n", day);
  }
}
