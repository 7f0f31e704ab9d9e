#include <cstdio>
#include <set>
using namespace std;

const long long MOD = (1LL << 61) - 1;
const __int128 BASE = 738219460153927411;
char s[100001];

int main() {
  int k;
  scanf("%s %d", s, &k);
  long long hash = 0, power = 1;
  for (int i = 0; i < k; i++) power = power * BASE % MOD;
  set<long long> seen;
  for (int i = 0; s[i]; i++) {
    hash = (hash * BASE + s[i]) % MOD;
    if (i >= k) hash = (hash + (__int128)(MOD - power) * s[i - k]) % MOD;
    if (i >= k - 1) seen.insert(hash);
  }
  printf("%zu\n", seen.size());
}
