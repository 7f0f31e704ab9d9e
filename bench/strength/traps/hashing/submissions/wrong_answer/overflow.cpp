// Modulo 2^64, a Thue-Morse string and its opposite collide under every odd base.
#include <cstdio>
#include <set>
using namespace std;

const unsigned long long BASE = 1000003;
char s[100001];

int main() {
  int k;
  scanf("%s %d", s, &k);
  unsigned long long hash = 0, power = 1;
  for (int i = 0; i < k; i++) power *= BASE;
  set<unsigned long long> seen;
  for (int i = 0; s[i]; i++) {
    hash = hash * BASE + s[i];
    if (i >= k) hash -= power * s[i - k];
    if (i >= k - 1) seen.insert(hash);
  }
  printf("%zu\n", seen.size());
}
