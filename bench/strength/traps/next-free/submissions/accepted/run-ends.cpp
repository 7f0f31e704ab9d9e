#include <algorithm>
#include <cstdio>
using namespace std;

int busy[200001], after[200001];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 0; i < n; i++) scanf("%d", &busy[i]);
  for (int i = n - 1; i >= 0; i--) after[i] = busy[i + 1] == busy[i] + 1 ? after[i + 1] : busy[i] + 1;
  while (q--) {
    int day;
    scanf("%d", &day);
    int i = lower_bound(busy, busy + n, day) - busy;
    printf("%d\n", busy[i] == day ? after[i] : day);
  }
}
