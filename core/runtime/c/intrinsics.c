// Intrinsics that the compiler does not know, and that have no function in the C library.
#include "wide.h"

// Unlike fmax and fmin, these pass a NaN on.
STAND_IN(double, maximum, "maximum.f64", double x, double y) { return x != x || y != y ? x + y : fmax(x, y); }
STAND_IN(double, minimum, "minimum.f64", double x, double y) { return x != x || y != y ? x + y : fmin(x, y); }
STAND_IN(float, maximumf, "maximum.f32", float x, float y) { return (float)maximum(x, y); }
STAND_IN(float, minimumf, "minimum.f32", float x, float y) { return (float)minimum(x, y); }
STAND_IN(double, round_even, "roundeven.f64", double x) { return __builtin_rint(x); }
STAND_IN(float, round_evenf, "roundeven.f32", float x) { return __builtin_rintf(x); }

// By squaring, in the order of the function that LLVM calls for it, so that the roundings are the same.
#define POWER(type, function, suffix)                               \
  STAND_IN(type, function, "powi." suffix ".i32", type x, int n) {  \
    type result = 1;                                                \
    for (int rest = n; rest; rest /= 2, x *= x)                     \
      if (rest % 2) result *= x;                                    \
    return n < 0 ? 1 / result : result;                             \
  }

POWER(double, power, "f64") POWER(float, powerf, "f32")
