#include "median.h"

int add(int x) {
  return x;
}
