// `long double` is `double` here, so each of its functions is the one for `double`.
#include <math.h>
#include <stdlib.h>

#define ONE(name) long double name##l(long double x) { return name(x); }
#define TWO(name, second) long double name##l(long double x, second y) { return name(x, y); }

ONE(sqrt) ONE(cbrt) ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) ONE(erf) ONE(erfc)
ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh) ONE(asinh) ONE(acosh) ONE(atanh)
ONE(fabs) ONE(floor) ONE(ceil) ONE(trunc) ONE(round) ONE(rint) ONE(nearbyint) ONE(lgamma) ONE(tgamma) ONE(logb)
TWO(pow, long double) TWO(hypot, long double) TWO(atan2, long double) TWO(fmod, long double) TWO(copysign, long double)
TWO(remainder, long double) TWO(nextafter, long double) TWO(ldexp, int) TWO(scalbn, int) TWO(frexp, int *)
TWO(fdim, long double) TWO(fmax, long double) TWO(fmin, long double) TWO(nexttoward, long double) TWO(scalbln, long)

long double fmal(long double x, long double y, long double z) { return fma(x, y, z); }
long double modfl(long double x, long double *whole) { return modf(x, (double *)whole); }
long double remquol(long double x, long double y, int *quotient) { return remquo(x, y, quotient); }
long double nanl(const char *payload) { return nan(payload); }
int ilogbl(long double x) { return ilogb(x); }
long lrintl(long double x) { return lrint(x); }
long long llrintl(long double x) { return llrint(x); }
long lroundl(long double x) { return lround(x); }
long long llroundl(long double x) { return llround(x); }
long double strtold(const char *text, char **end) { return strtod(text, end); }
