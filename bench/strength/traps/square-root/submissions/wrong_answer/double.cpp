// A double rounds a large number that is just below a square up to that square.
#include <cmath>
#include <cstdio>
using namespace std;

int main() {
  long long n;
  scanf("%lld", &n);
  long long root = sqrt((double)n);
  printf("%lld\n", root);
}
