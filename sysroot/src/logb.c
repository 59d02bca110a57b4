// musl's `logb` asks for strict floating point, which neither engine has. std::complex divides with it.
#include <math.h>

double logb(double x) {
  if (x == 0) return -INFINITY;
  if (!isfinite(x)) return fabs(x);
  int exponent;
  frexp(x, &exponent);
  return exponent - 1;
}

float logbf(float x) { return logb(x); }
