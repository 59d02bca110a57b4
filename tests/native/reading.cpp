// strtol, strtod and their kin: the value, where they stop, and errno.
#include "generate.h"
#include <cerrno>
#include <cmath>
#include <cstdlib>

void read_integer(const char *text, int base) {
  char *end;
  errno = 0;
  long long value = strtoll(text, &end, base);
  printf("`%s` %d: %lld %d %d", text, base, value, int(end - text), errno == ERANGE);
  errno = 0;
  unsigned long long magnitude = strtoull(text, &end, base);
  printf(", %llu %d %d\n", magnitude, int(end - text), errno == ERANGE);
}

void read_float(const char *text) {
  char *end;
  errno = 0;
  double wide = strtod(text, &end);
  printf("`%s`: %llx %d %d", text, bits_of(wide), int(end - text), errno == ERANGE);
  errno = 0;
  float narrow = strtof(text, &end);
  printf(", %llx %d %d\n", bits_of(narrow), int(end - text), errno == ERANGE);
}

Text start() {
  Text text;
  text.add_one_of({"", "", "", " ", "\t ", "-", "+", " -", "+-"});
  return text;
}

void integer() {
  Text text = start();
  int base = one_of({0, 0, 8, 10, 10, 16, 2 + below(35)});
  text.add_one_of({"", "", "0", "0x", "0X"});
  if (below(3)) text.add_some_of(one_of({"01", "0123456789", "0123456789acdefACDEFz"}), below(24));
  else text.add_one_of({"9223372036854775807", "9223372036854775808", "9223372036854775809", "18446744073709551615",
                        "18446744073709551616", "ffffffffffffffff"});
  read_integer(text.bytes, base);
}

void any_float() {
  Text text = start();
  bool is_hexadecimal = !below(3);
  const char *digits = is_hexadecimal ? one_of({"0123456789abcdefF", "08f"}) : one_of({"0123456789", "059"});
  if (!below(8)) text.add_one_of({"inf", "INFINITY", "infinit", "nan", "NaN(12)", "nan(0x7f)", "nan(a_b)", "nan(", "in"});
  if (is_hexadecimal) text.add("0x");
  text.add_some_of(digits, below(one_of({3, 20, 400})));
  if (below(2)) text.add('.'), text.add_some_of(digits, below(one_of({3, 20, 900})));
  if (below(3)) {
    text.add(is_hexadecimal ? 'p' : "eE"[below(2)]), text.add_one_of({"", "-", "-", "+"});
    text.add_one_of({"", "0", "7", "38", "45", "126", "149", "308", "324", "700", "1022", "1074", "99999999999999999999"});
  }
  text.add_one_of({"", "", ".", "x"});
  read_float(text.bytes);
}

// The exact point halfway between two floats, and the numbers just beside it, tell whether rounding happens once.
void halfway() {
  float low = std::fabs(float(random_double()));
  Text text;
  snprintf(text.bytes, sizeof text.bytes, "%.160f", (double(low) + std::nextafter(low, INFINITY)) / 2);
  text.add_one_of({"", "1"});
  read_float(text.bytes);
  // An odd integer of 54 bits is halfway between two doubles.
  unsigned long long odd = random_bits() >> 10 | 1ull << 53 | 1;
  int places = one_of({1, 1000});
  snprintf(text.bytes, sizeof text.bytes, "%llu.%0*d", odd, places, below(2));
  read_float(text.bytes);
}

int main() {
  for (int round = 0; round < ROUNDS; round++) {
    integer(), any_float(), halfway();
    Text text;
    double number = random_double();
    snprintf(text.bytes, sizeof text.bytes, one_of({"%.17g", "%.9g", "%.15g", "%a"}), number);
    read_float(text.bytes);
  }
}
