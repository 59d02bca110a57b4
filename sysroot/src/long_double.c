// `long double` is `double` here, so each of its functions is the one for `double`.
#include <math.h>
#include <stdlib.h>

#define ONE(name) long double name##l(long double x) { return name(x); }
#define TWO(name, second) long double name##l(long double x, second y) { return name(x, y); }

ONE(sqrt) ONE(cbrt) ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) ONE(erf) ONE(erfc)
ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh) ONE(asinh) ONE(acosh) ONE(atanh)
ONE(fabs) ONE(floor) ONE(ceil) ONE(trunc) ONE(round) ONE(rint) ONE(nearbyint) ONE(lgamma) ONE(tgamma)
TWO(pow, long double) TWO(hypot, long double) TWO(atan2, long double) TWO(fmod, long double) TWO(copysign, long double)
TWO(remainder, long double) TWO(nextafter, long double) TWO(ldexp, int) TWO(scalbn, int) TWO(frexp, int *)

long lroundl(long double x) { return lround(x); }
long long llroundl(long double x) { return llround(x); }
long double strtold(const char *text, char **end) { return strtod(text, end); }
