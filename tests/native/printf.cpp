// Each conversion of printf, with flags, widths, precisions and positions.
#include "generate.h"
#include <cwchar>

// The value comes behind a width and a precision, which the pattern takes in order, by position or not at all.
template <class T> void convert(const char *size, char letter, T value) {
  Text pattern;
  int style = below(3), width = below(50) - 25, precision = below(30) - 5;
  // Given a negative width by position, glibc lets the flag 0 put zeros behind a float.
  if (style == 2 && width < 0 && strchr("fFeEgGaA", letter)) width = -width;
  pattern.add(style == 2 ? "[%3$" : "[%");
  pattern.add_some_of(strchr("csp", letter) ? "-" : "-+ #0", below(4));
  if (style) pattern.add(style == 2 ? "*1$.*2$" : "*.*");
  if (!style) pattern.add_one_of({"", "", "1", "8", "30"}), pattern.add_one_of({"", "", ".", ".0", ".1", ".3", ".17", ".60"});
  pattern.add(size), pattern.add(letter), pattern.add(']');
  char buffer[512];
  size_t room = below(4) ? sizeof buffer : 1 + below(12);
  int length = style ? snprintf(buffer, room, pattern.bytes, width, precision, value)
                     : snprintf(buffer, room, pattern.bytes, value);
  printf("%s %d %s\n", pattern.bytes, length, length < 0 ? "" : buffer);
}

int main() {
  for (int round = 0; round < ROUNDS; round++) {
    char letter = "diuoxX"[below(6)];
    uint64_t integer = random_integer();
    convert(one_of({"", "h", "hh"}), letter, int(integer));
    convert(one_of({"ll", "j"}), letter, (long long)integer);
    for (int again = 0; again < 3; again++) {
      double number = random_double();
      convert("", "fFeEgGaA"[below(8)], number);
    }
    switch (below(5)) {
    case 0: convert("", 's', one_of({"", "a", "some more text"})); break;
    case 1: convert("l", 's', one_of({L"", L"wide", L"some more text"})); break;
    case 2: convert("", 'c', 'a' + below(26)); break;
    case 3: convert("l", 'c', wint_t('a' + below(26))); break;
    case 4: convert("", 'p', (void *)uintptr_t(uint32_t(integer))); break;
    }
  }
  printf("%4$s %2$g %1$d %3$lld %1$x%%\n", 255, 2.5, 1ll << 40, "last");
  // Rounding can change the notation of %g. With `#`, glibc then drops zeros that C asks for.
  printf("%g %.2g %g\n", 999999.5, 99.5, 0.00009999999);
  signed char tiny[2] = {-1, -1};
  short small[2] = {-1, -1};
  int plain = -1;
  long long large = -1;
  printf("%300d%hhn%hn|%n|%lln\n", 1, tiny, small, &plain, &large);
  printf("%d %d %d %d %d %lld\n", tiny[0], tiny[1], small[0], small[1], plain, large);
  printf("%d\n", snprintf(nullptr, 0, "%ls", L"caf\xe9"));
}
