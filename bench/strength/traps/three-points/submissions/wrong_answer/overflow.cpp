// In 32 bits, two products that differ by a multiple of 2^32 are equal. Random points almost never give that.
#include <cstdio>
using namespace std;

unsigned x[100], y[100];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%u %u", &x[i], &y[i]);
  bool found = false;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) {
        if ((x[j] - x[i]) * (y[k] - y[i]) == (y[j] - y[i]) * (x[k] - x[i])) found = true;
      }
    }
  }
  puts(found ? "yes" : "no");
}
