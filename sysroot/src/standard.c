// Standard functions that follow at once from one of the runtime's.
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

intmax_t imaxabs(intmax_t number) { return llabs(number); }
intmax_t strtoimax(const char *text, char **end, int base) { return strtoll(text, end, base); }
uintmax_t strtoumax(const char *text, char **end, int base) { return strtoull(text, end, base); }
int timespec_get(struct timespec *time, int base) { return base == TIME_UTC && !clock_gettime(CLOCK_REALTIME, time) ? base : 0; }

int ilogb(double x) {
  int exponent;
  if (x == 0 || !isfinite(x)) return x == 0 ? FP_ILOGB0 : x != x ? FP_ILOGBNAN : INT_MAX;
  return frexp(x, &exponent), exponent - 1;
}

int ilogbf(float x) { return ilogb(x); }
