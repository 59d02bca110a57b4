// Reading numbers from text.
#include "wide.h"

int isspace(int c);
int strncasecmp(const char *a, const char *b, size_t limit);

static unsigned digit_value(char c) {
  char lower = c | 0x20;
  return is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : 36;
}

static const char *after_sign(const char *text, bool *negative) {
  *negative = *text == '-';
  return text + (*text == '-' || *text == '+');
}

static const char *after_spaces(const char *text) {
  while (isspace(*text)) text++;
  return text;
}

// `greatest` is that of the result's type.
static NOINLINE uint64_t read_integer(const char *text, const char **end, unsigned base, uint64_t greatest,
                                      bool is_signed) {
  bool negative, overflow = false;
  if (end) *end = text;
  if (base == 1 || base > 36) return errno = EINVAL, 0;
  text = after_sign(after_spaces(text), &negative);
  if ((base == 0 || base == 16) && text[0] == '0' && (text[1] | 0x20) == 'x' && digit_value(text[2]) < 16) {
    text += 2, base = 16;
  }
  if (base == 0) base = *text == '0' ? 8 : 10;
  uint64_t value = 0, limit = greatest + (is_signed && negative);
  for (unsigned digit; (digit = digit_value(*text)) < base; value = value * base + digit) {
    overflow |= value > (limit - digit) / base;
    text++;
    if (end) *end = text;
  }
  if (overflow) return errno = ERANGE, limit;
  return negative ? -value : value;
}

// Newer C libraries give these a second name.
#define READER(type, name, greatest)                                    \
  type name(const char *text, const char **end, int base) {             \
    return (type)read_integer(text, end, base, greatest, (type)-1 < 0); \
  }                                                                     \
  ALIAS("__isoc23_" #name, #name)

READER(long, strtol, __LONG_MAX__);
READER(long long, strtoll, INT64_MAX);
READER(unsigned long, strtoul, -1ul);
READER(unsigned long long, strtoull, UINT64_MAX);

int atoi(const char *text) { return (int)strtol(text, nullptr, 10); }
long atol(const char *text) { return strtol(text, nullptr, 10); }
long long atoll(const char *text) { return strtoll(text, nullptr, 10); }

// The digits times ten to the power of `tens`. Five to that power stays in range where ten would not.
static double scale(Wide digits, int tens) {
  if (digits.high == 0 || tens < -370) return 0;
  if (tens > 310) return INFINITY;
  Wide fives = wide_power(wide(5), tens < 0 ? -tens : tens);
  return ldexp((tens < 0 ? wide_divide(digits, fives) : wide_multiply(digits, fives)).high, tens);
}

// Moves `text` past a decimal number, or leaves it if there is none.
static double read_decimal(const char **text) {
  const char *at = *text;
  if (!is_digit(at[*at == '.'])) return 0;
  Wide digits = wide(0);
  int tens = 0;
  for (bool in_fraction = false; is_digit(*at) || (*at == '.' && !in_fraction); at++) {
    if (*at == '.') in_fraction = true;
    else if (digits.high < 1e30) digits = plus(times(digits, 10), *at - '0'), tens -= in_fraction;
    else tens += !in_fraction;
  }
  bool negative;
  if ((*at | 0x20) == 'e' && is_digit(*after_sign(at + 1, &negative))) {
    int exponent = 0;
    for (at = after_sign(at + 1, &negative); is_digit(*at); at++)
      if (exponent < 100000) exponent = exponent * 10 + (*at - '0');
    tens += negative ? -exponent : exponent;
  }
  *text = at;
  double value = scale(digits, tens);
  if (value == INFINITY || (digits.high != 0 && value < __DBL_MIN__)) errno = ERANGE;
  return value;
}

double strtod(const char *text, const char **end) {
  bool negative;
  const char *start = after_sign(after_spaces(text), &negative), *at = start;
  double value;
  if (!strncasecmp(at, "inf", 3)) value = INFINITY, at += strncasecmp(at, "infinity", 8) ? 3 : 8;
  else if (!strncasecmp(at, "nan", 3)) value = NAN, at += 3;
  else value = read_decimal(&at);
  if (end) *end = at == start ? text : at;
  return negative && at != start ? -value : value;
}

float strtof(const char *text, const char **end) {
  double value = strtod(text, end);
  if (is_finite(value) && !is_finite((float)value)) errno = ERANGE;
  return (float)value;
}

double atof(const char *text) { return strtod(text, nullptr); }
