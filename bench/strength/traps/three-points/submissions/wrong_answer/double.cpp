// A double rounds two large products that differ a little to the same number.
#include <cstdio>
using namespace std;

double x[100], y[100];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lf %lf", &x[i], &y[i]);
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
