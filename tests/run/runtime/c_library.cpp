// printf's conversions, text, maths, the heap, and the order of things at exit.
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

void say(const char *pattern, ...) {
  va_list list, copy;
  va_start(list, pattern);
  va_copy(copy, list);
  int first = va_arg(copy, int);
  double second = va_arg(copy, double);
  std::printf("[%g] ", first + second);
  std::vprintf(pattern, list);
  va_end(copy);
  va_end(list);
}

struct Last { ~Last() { std::puts("static destructor"); } } last;
struct alignas(256) Wide { char byte; };

int main(int argc, char **argv) {
  std::printf("%d %d\n", argc, argv[argc] == nullptr);
  std::printf("%5d|%-5d|%05d|%+d|% d|%.3d|%#x|%#o|%hhd|%llu|%zu\n", 42, 42, -42, 42, 42, 7, 255, 8, 200, -1ull, sizeof 1);
  std::printf("%*s|%-*s|%.2s|%c|%%|%p\n", 4, "a", 4, "b", "cde", 'f', nullptr);
  std::printf("%.0f %.0f %.2f %.20f %f %010.2f\n", 0.5, 1.5, 2.675, 0.1, 1e22, -3.14159);
  std::printf("%e %.0e %g %g %g %#g %G %a %f\n", 5e-324, 95.0, 1e5, 1e6, 1e-5, 1.0, 1e-10, 0.1, -INFINITY);
  char text[8];
  std::printf("%d %s\n", std::snprintf(text, sizeof text, "%d", 1234567890), text);
  say("%d %.1f %s\n", 1, 2.5, "three");

  char line[] = "12, 0x1f,-077";
  for (char *word = std::strtok(line, ", "); word; word = std::strtok(nullptr, ", "))
    std::printf("%ld ", std::strtol(word, nullptr, 0));
  std::printf("%s %.17g %d\n", std::strstr("resume", "sum"), std::atof("2.2250738585072014e-308"), std::div(17, 5).rem);

  volatile double x = 0.7, big = 1e22;
  std::printf("%.15g %.15g %.15g %.15g %.15g\n", std::exp(x), std::log(x), std::pow(x, 2.5), std::sin(big), std::tan(x));
  std::printf("%.14g %.14g %.14g %.14g %.14g\n", std::atan2(x, -1), std::acos(x), std::tanh(x), std::cbrt(x), std::hypot(x, 2));
  std::printf("%g %g %ld %.7g %d %d\n", std::fmod(big, 7), std::round(-x), std::lround(x + 1.8), std::cos(float(x)),
              std::isnan(std::sqrt(-x)), std::isinf(x));

  int *numbers = static_cast<int *>(std::calloc(2, sizeof(int)));
  for (int count = 3; count < 40000; count *= 3) {
    numbers = static_cast<int *>(std::realloc(numbers, count * sizeof(int)));
    numbers[count - 1] = count;
  }
  std::printf("%d %d %d\n", numbers[0], numbers[2], numbers[6560]);
  std::free(numbers);
  Wide *wide = new (std::nothrow) Wide[3];
  std::printf("%d\n", int(reinterpret_cast<size_t>(wide) % alignof(Wide)));
  delete[] wide;

  std::atexit([] { std::puts("atexit handler"); });
  std::exit(0);
}
