// Structs through `...`: one that travels as floats, and one that `va_arg` must align.
#include <cmath>
#include <cstdarg>
#include <cstdio>

struct Colour {
  float red, green, blue;
};

struct alignas(16) Wide {
  long first, second, third;
};

static void show(int count, ...) {
  va_list list;
  va_start(list, count);
  Colour colour = va_arg(list, Colour);
  Wide wide = va_arg(list, Wide);
  va_end(list);
  std::printf("%g %g %g %ld\n", colour.red, colour.green, colour.blue, wide.third);
}

int main() {
  float whole, fraction = std::modf(2.5f, &whole);
  show(2, Colour{whole, fraction, 8}, Wide{1, 2, 3});
}
