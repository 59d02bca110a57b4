// The maths functions whose results are exact: rounding, remainders, signs and exponents.
#include "wide.h"

#define BUILT_IN(name)                                  \
  double name(double x) { return __builtin_##name(x); } \
  float name##f(float x) { return __builtin_##name##f(x); }

BUILT_IN(fabs) BUILT_IN(floor) BUILT_IN(ceil) BUILT_IN(trunc) BUILT_IN(rint) BUILT_IN(sqrt)

double nearbyint(double x) { return rint(x); }
double copysign(double x, double y) { return with_sign(x, y); }
double fmin(double x, double y) { return x < y || y != y ? x : y; }
double fmax(double x, double y) { return x > y || y != y ? x : y; }
double fdim(double x, double y) { return x <= y ? 0 : x - y; }

double round(double x) {
  double whole = trunc(x);
  return fabs(x - whole) >= 0.5 ? whole + with_sign(1, x) : whole;
}

// A result that does not fit is the least long long, as on x86-64.
static long long to_integer(double whole) { return fabs(whole) < 0x1p63 ? (long long)whole : INT64_MIN; }

#define TO_INTEGER(type, bits, name, rounding)                  \
  type name(double x) { return (type)to_integer(rounding(x)); } \
  type name##f(float x) { return name(x); }                     \
  ALIAS("__coroscope." #name ".i" TEXT(bits) ".f64", #name);    \
  ALIAS("__coroscope." #name ".i" TEXT(bits) ".f32", #name "f")
#define TEXT(number) #number

TO_INTEGER(long, __LONG_WIDTH__, lround, round);
TO_INTEGER(long, __LONG_WIDTH__, lrint, rint);
TO_INTEGER(long long, 64, llround, round);
TO_INTEGER(long long, 64, llrint, rint);

double modf(double x, double *whole) {
  *whole = trunc(x);
  return with_sign(x == *whole ? 0 : x - *whole, x);
}

float modff(float x, float *whole) {
  double exact;
  return *whole = truncf(x), (float)modf(x, &exact);
}

NOINLINE double frexp(double x, int *exponent) {
  *exponent = 0;
  if (x == 0 || !is_finite(x)) return x;
  int lift = fabs(x) < 0x1p-1022 ? 64 : 0;
  uint64_t bits = bits_of(lift ? x * 0x1p64 : x), field = 0x7ffull << 52;
  *exponent = (int)((bits & field) >> 52) - 1022 - lift;
  return from_bits((bits & ~field) | bits_of(0.5));
}

// Only the last multiplication can round.
NOINLINE double ldexp(double x, int exponent) {
  int own;
  x = frexp(x, &own);
  int64_t total = (int64_t)own + exponent;
  total = total > 1100 ? 1100 : total < -1100 ? -1100 : total;
  return x * from_bits((uint64_t)(1023 + total / 2) << 52) * from_bits((uint64_t)(1023 + total - total / 2) << 52);
}

float frexpf(float x, int *exponent) { return (float)frexp(x, exponent); }
float ldexpf(float x, int exponent) { return (float)ldexp(x, exponent); }
ALIAS("scalbn", "ldexp");
ALIAS("scalbnf", "ldexpf");

// Long division in base two, in which each subtraction is exact.
double fmod(double x, double y) {
  if (!is_finite(x) || !(fabs(y) > 0)) return x * y / (x * y);
  double rest = fabs(x), divisor = fabs(y), multiple = divisor;
  if (rest < divisor) return x;
  while (multiple * 2 <= rest) multiple *= 2;
  for (; multiple > divisor; multiple /= 2)
    if (rest >= multiple) rest -= multiple;
  return with_sign(rest >= divisor ? rest - divisor : rest, x);
}

#define NEXT_AFTER(name, type, integer, smallest)                                                    \
  type name(type x, type y) {                                                                        \
    if (x != x || y != y || x == y) return x == y ? y : x + y;                                       \
    if (x == 0) return y > 0 ? smallest : -smallest;                                                 \
    return __builtin_bit_cast(type, __builtin_bit_cast(integer, x) + ((x < y) == (x > 0) ? 1 : -1)); \
  }

NEXT_AFTER(nextafter, double, int64_t, __DBL_DENORM_MIN__)
NEXT_AFTER(nextafterf, float, int32_t, __FLT_DENORM_MIN__)

double nan(const char *) { return NAN; }
float nanf(const char *) { return NAN; }

FLOAT_1(nearbyint) FLOAT_1(round) FLOAT_2(copysign) FLOAT_2(fmin) FLOAT_2(fmax) FLOAT_2(fdim) FLOAT_2(fmod)
INTRINSIC(nearbyint);

// llvm.is.fpclass, which std::isnan and its kin become. The classes are bits: two of NaN, then from negative infinity
// through normal, subnormal and zero to positive infinity.
static bool is_in_class(double x, double least_normal, unsigned classes) {
  int rank = x == 0 ? 0 : fabs(x) < least_normal ? 1 : is_finite(x) ? 2 : 3;
  return classes >> (x != x ? 1 : is_negative(x) ? 5 - rank : 6 + rank) & 1;
}

bool has_class(double x, unsigned classes) NAMED("__coroscope.is.fpclass.f64");
bool has_class(double x, unsigned classes) { return is_in_class(x, __DBL_MIN__, classes); }
bool has_classf(float x, unsigned classes) NAMED("__coroscope.is.fpclass.f32");
bool has_classf(float x, unsigned classes) { return is_in_class(x, __FLT_MIN__, classes); }

ALIAS("__coroscope.ldexp.f64.i32", "ldexp");
ALIAS("__coroscope.ldexp.f32.i32", "ldexpf");

// llvm.modf returns a pair.
typedef struct {
  double fraction, whole;
} Parts;

Parts split(double x) NAMED("__coroscope.modf.f64");
Parts split(double x) {
  Parts parts;
  parts.fraction = modf(x, &parts.whole);
  return parts;
}

typedef struct {
  float fraction, whole;
} FloatParts;

FloatParts splitf(float x) NAMED("__coroscope.modf.f32");
FloatParts splitf(float x) {
  Parts parts = split(x);
  return (FloatParts){(float)parts.fraction, (float)parts.whole};
}
