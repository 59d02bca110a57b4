// What Clang calls to divide complex numbers, and to multiply them when the plain formula has given NaN.
#include <math.h>

static bool is_infinite(double real, double imaginary) { return isinf(real) || isinf(imaginary); }

// An infinite number keeps only its direction, so that infinity times zero cannot spoil the result.
static double direction(double part) { return copysign(isinf(part) ? 1 : 0, part); }

_Complex double __muldc3(double a, double b, double c, double d) {
  bool left = is_infinite(a, b), right = is_infinite(c, d);
  if (left) a = direction(a), b = direction(b);
  if (right) c = direction(c), d = direction(d);
  double scale = left || right ? INFINITY : 1;
  return __builtin_complex(scale * (a * c - b * d), scale * (a * d + b * c));
}

// Smith's method: the smaller part of the divisor is divided by the larger, so that no square overflows.
_Complex double __divdc3(double a, double b, double c, double d) {
  if (c == 0 && d == 0) return __builtin_complex(a / c, b / c);
  if (is_infinite(c, d) && isfinite(a) && isfinite(b)) return 0;
  if (fabs(c) < fabs(d)) {
    double ratio = c / d, divisor = c * ratio + d;
    return __builtin_complex((a * ratio + b) / divisor, (b * ratio - a) / divisor);
  }
  double ratio = d / c, divisor = d * ratio + c;
  return __builtin_complex((b * ratio + a) / divisor, (b - a * ratio) / divisor);
}

_Complex float __mulsc3(float a, float b, float c, float d) { return __muldc3(a, b, c, d); }
_Complex float __divsc3(float a, float b, float c, float d) { return __divdc3(a, b, c, d); }
