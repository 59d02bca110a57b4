// The C functions that the sysroot adds to the runtime's.
#include <bits/stdc++.h>

template <class T> void maths(T x, T y) {
  int quotient;
  T whole, fraction = std::modf(x, &whole), remainder = std::remquo(x, y, &quotient);
  for (T result : {std::logb(x), T(std::ilogb(x)), std::scalbln(x, 3), T(std::nexttoward(x, 0) < x), std::fdim(x, y),
                   std::fma(x, y, x), std::fmin(x, y), T(std::lrint(x)), whole, fraction, remainder, T(quotient)})
    std::printf("%g ", double(result));
  std::puts("");
}

int main() {
  maths(9.5f, 2.0f);
  maths(9.5, 2.0);
  maths(9.5L, 2.0L);
  std::timespec now;
  std::printf("%jd %jd %d\n", std::imaxabs(-3), std::strtoimax("-12", nullptr, 10), std::timespec_get(&now, TIME_UTC) == TIME_UTC);
  std::printf("%d\n", std::getchar() == EOF);
}
