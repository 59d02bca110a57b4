// Intrinsics that the compiler does not know, and that MLIR has operations for.
#include "wide.h"

// Defines what stands for the intrinsic `llvm.NAME`.
#define STAND_IN(type, function, name, ...)                \
  type function(__VA_ARGS__) NAMED("__coroscope." name); \
  type function(__VA_ARGS__)

// Unlike fmax and fmin, these pass a NaN on, and take -0 to be less than 0.
STAND_IN(double, maximum, "maximum.f64", double x, double y) {
  return x != x || x > y || (x == y && is_negative(y)) ? x : y;
}
STAND_IN(double, minimum, "minimum.f64", double x, double y) {
  return x != x || x < y || (x == y && is_negative(x)) ? x : y;
}
STAND_IN(float, maximumf, "maximum.f32", float x, float y) { return (float)maximum(x, y); }
STAND_IN(float, minimumf, "minimum.f32", float x, float y) { return (float)minimum(x, y); }
STAND_IN(double, round_even, "roundeven.f64", double x) { return __builtin_rint(x); }
STAND_IN(float, round_evenf, "roundeven.f32", float x) { return __builtin_rintf(x); }
STAND_IN(double, power, "powi.f64.i32", double x, int n) { return __builtin_pow(x, n); }
STAND_IN(float, powerf, "powi.f32.i32", float x, int n) { return (float)power(x, n); }

// Near the ends of the range the wide sum fails, and the plain one has to do.
STAND_IN(double, fused, "fma.f64", double x, double y, double z) {
  double sum = plus(times(wide(x), y), z).high;
  return is_finite(sum) ? sum : x * y + z;
}
STAND_IN(float, fusedf, "fma.f32", float x, float y, float z) { return (float)((double)x * y + z); }

// Out of line, or Clang would recognise each of these and call the very intrinsic that it stands for.
static NOINLINE uint64_t saturated(uint64_t result, bool overflows, bool upwards, bool is_signed, int bits) {
  uint64_t most = ~0ull >> (64 - bits + is_signed);
  return !overflows ? result : upwards ? most : is_signed ? ~most : 0;
}

static NOINLINE uint64_t reversed(uint64_t value, int bits) {
  uint64_t result = 0;
  for (; bits; bits--, value >>= 1) result = result << 1 | (value & 1);
  return result;
}

#define SATURATING(type, sign, operation, upwards, bits)                          \
  STAND_IN(type, sign##operation##bits, #sign #operation ".sat.i" #bits, type x, type y) { \
    type result;                                                                  \
    bool overflows = __builtin_##operation##_overflow(x, y, &result);             \
    return (type)saturated(result, overflows, upwards, (type)-1 < 0, bits);       \
  }
#define INTEGER_INTRINSICS(bits)                                                      \
  SATURATING(int##bits##_t, s, add, y > 0, bits) SATURATING(uint##bits##_t, u, add, true, bits)  \
  SATURATING(int##bits##_t, s, sub, y < 0, bits) SATURATING(uint##bits##_t, u, sub, false, bits) \
  STAND_IN(uint##bits##_t, reverse##bits, "bitreverse.i" #bits, uint##bits##_t x) { return reversed(x, bits); }

INTEGER_INTRINSICS(8) INTEGER_INTRINSICS(16) INTEGER_INTRINSICS(32) INTEGER_INTRINSICS(64)
