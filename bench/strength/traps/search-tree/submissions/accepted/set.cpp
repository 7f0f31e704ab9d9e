#include <cstdio>
#include <set>
using namespace std;

set<int> seen = {0};

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) {
    int a;
    scanf("%d", &a);
    printf("%d\n", *prev(seen.insert(a).first));
  }
}
