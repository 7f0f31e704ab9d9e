// Multiples of the table's size share one bucket.
#include <cstdio>
#include <unordered_map>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  unordered_map<long long, int> seen;
  long long pairs = 0;
  for (int i = 0; i < n; i++) {
    long long a;
    scanf("%lld", &a);
    pairs += seen[a]++;
  }
  printf("%lld\n", pairs);
}
