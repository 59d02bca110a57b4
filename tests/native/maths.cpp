// <cmath>: the bits of each result, and errno. C does not say how near the inexact functions must come.
#include "generate.h"
#include <cerrno>
#include <cmath>

// The sign and the payload of a NaN are left open too.
template <class T> void show(const char *mark, const char *name, T x, T y, T result) {
  int error = errno == EDOM ? 1 : errno == ERANGE ? 2 : 0;
  // Whether an underflow sets errno is the library's choice.
  if (std::fabs(result) < (sizeof(T) == 4 ? __FLT_MIN__ : __DBL_MIN__)) error = 0;
  printf("%s%s %llx %llx %d %llx\n", mark, name, bits_of(x), bits_of(y), error, result != result ? ~0ull : bits_of(result));
}

#define CALL(mark, name, ...) errno = 0, show<T>(mark, #name, x, y, std::name(__VA_ARGS__))
#define EXACT(...) CALL("", __VA_ARGS__)
#define NEAR(...) CALL("~", __VA_ARGS__)

template <class T> void exact(T x, T y, T z) {
  EXACT(floor, x), EXACT(ceil, x), EXACT(trunc, x), EXACT(round, x), EXACT(rint, x), EXACT(nearbyint, x), EXACT(sqrt, x);
  EXACT(fmod, x, y), EXACT(fdim, x, y), EXACT(nextafter, x, y), EXACT(copysign, x, y);
  // C lets these give either zero.
  if (x != y) EXACT(fmin, x, y), EXACT(fmax, x, y);
  // With the rounded product taken off, only the bits that a fused operation keeps are left.
  EXACT(fma, x, y, z), EXACT(fma, x, y, -(x * y));
  int exponent = below(one_of({20, 300, 2200}));
  EXACT(ldexp, x, exponent), EXACT(scalbn, x, -exponent);
  T whole;
  EXACT(modf, x, &whole), EXACT(fabs, whole), EXACT(frexp, x, &exponent);
  printf("%d %d %d\n", std::isfinite(x) ? exponent : 0, std::isnormal(x), std::isinf(x));
  if (std::fabs(x) < 1e18) printf("%lld %lld\n", std::llround(x), std::llrint(x));
}

template <class T> void near(T x, T y) {
  NEAR(exp, x), NEAR(exp2, x), NEAR(expm1, x), NEAR(log, x), NEAR(log2, x), NEAR(log10, x), NEAR(log1p, x);
  NEAR(pow, x, y), NEAR(hypot, x, y), NEAR(atan2, x, y), NEAR(cbrt, x);
  NEAR(sin, x), NEAR(cos, x), NEAR(tan, x), NEAR(asin, x), NEAR(acos, x), NEAR(atan, x);
  NEAR(sinh, x), NEAR(cosh, x), NEAR(tanh, x), NEAR(asinh, x), NEAR(acosh, x), NEAR(atanh, x);
}

int main() {
  for (int round = 0; round < ROUNDS; round++) {
    double x = random_double(), y = random_double(), z = random_double();
    exact<double>(x, y, z), exact<float>(x, y, z);
    near<double>(x, y), near<float>(x, y);
  }
}
