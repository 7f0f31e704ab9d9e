#include <cstdio>
using namespace std;

int main() {
  long long n;
  scanf("%lld", &n);
  long long root = 0;
  for (long long step = 1 << 30; step > 0; step /= 2) {
    if ((root + step) * (root + step) <= n) root += step;
  }
  printf("%lld\n", root);
}
