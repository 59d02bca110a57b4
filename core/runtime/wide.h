// Numbers of about 106 bits, each the sum of two doubles (Dekker's double-length arithmetic). The maths functions
// work in these and round once, at the end. Operands must lie well within the range of a double.
#pragma once
#include "runtime.h"

// `high` is the value rounded to a double.
typedef struct {
  double high, low;
} Wide;

static inline Wide wide(double value) { return (Wide){value, 0}; }
static inline Wide negated(Wide a) { return (Wide){-a.high, -a.low}; }

INTERNAL Wide wide_add(Wide a, Wide b);
INTERNAL Wide wide_multiply(Wide a, Wide b);
INTERNAL Wide wide_divide(Wide a, Wide b);
INTERNAL Wide wide_sqrt(Wide a);
INTERNAL Wide wide_power(Wide base, unsigned exponent);

static inline Wide wide_subtract(Wide a, Wide b) { return wide_add(a, negated(b)); }
static inline Wide plus(Wide a, double b) { return wide_add(a, wide(b)); }
static inline Wide times(Wide a, double b) { return wide_multiply(a, wide(b)); }
static inline Wide over(Wide a, double b) { return wide_divide(a, wide(b)); }

double ldexp(double value, int exponent);
double frexp(double value, int *exponent);

#define INFINITY __builtin_inf()
#define NAN __builtin_nan("")
#define magnitude_of __builtin_fabs
#define with_sign __builtin_copysign

static inline bool is_finite(double value) { return magnitude_of(value) < INFINITY; }
static inline bool is_finite_and_positive(double value) { return bits_of(value) - 1 < bits_of(INFINITY) - 1; }
static inline bool is_negative(double value) { return bits_of(value) >> 63; }

// The float version of a function of doubles.
#define FLOAT_1(name) \
  float name##f(float x) { return (float)name(x); }
#define FLOAT_2(name) \
  float name##f(float x, float y) { return (float)name(x, y); }

// The function also stands for the intrinsic of this name, which Clang calls when `errno` does not matter.
#define INTRINSIC(name)                      \
  ALIAS("__coroscope." #name ".f64", #name); \
  ALIAS("__coroscope." #name ".f32", #name "f")
