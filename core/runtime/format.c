// printf's patterns, and the fields that they make of texts and integers.
#include "format.h"

void drain_to_file(void *fd, const char *bytes, size_t length) { __coroscope_write(*(int *)fd, bytes, length); }

void flush(Sink *sink) {
  if (sink->used) sink->drain(sink->target, sink->bytes, sink->used);
  sink->used = 0;
}

NOINLINE void put_bytes(Sink *sink, const char *bytes, size_t length) {
  sink->total += length;
  for (size_t i = 0; i < length; i++) {
    if (sink->used == sink->capacity) {
      if (!sink->drain) return;
      flush(sink);
    }
    sink->bytes[sink->used++] = bytes[i];
  }
}

NOINLINE void put_repeated(Sink *sink, char byte, ptrdiff_t count) {
  while (count-- > 0) put_bytes(sink, &byte, 1);
}

ptrdiff_t begin_field(Sink *sink, const Spec *spec, const char *prefix, size_t length) {
  size_t prefix_length = strlen(prefix);
  ptrdiff_t padding = spec->width - (ptrdiff_t)(prefix_length + length);
  if (!spec->left && !spec->inside) put_repeated(sink, spec->fill, padding);
  put_bytes(sink, prefix, prefix_length);
  if (spec->left) return padding;
  if (spec->inside) put_repeated(sink, spec->zero ? '0' : spec->fill, padding);
  return 0;
}

NOINLINE void put_text(Sink *sink, const Spec *spec, const char *text, size_t length) {
  ptrdiff_t padding = begin_field(sink, spec, "", length);
  put_bytes(sink, text, length);
  put_repeated(sink, spec->fill, padding);
}

NOINLINE void put_integer(Sink *sink, const Spec *spec, uint64_t magnitude, bool negative) {
  char digits[64], *end = digits + sizeof digits, *start = end, prefix[3] = {};
  unsigned base = spec->kind == 'x' ? 16 : spec->kind == 'o' ? 8 : spec->kind == 'b' ? 2 : 10;
  for (uint64_t rest = magnitude; rest; rest /= base) {
    unsigned digit = rest % base;
    *--start = (char)(digit < 10 ? '0' + digit : (spec->upper ? 'A' : 'a') + digit - 10);
  }
  ptrdiff_t zeros = (spec->precision < 0 ? 1 : spec->precision) - (end - start);
  if (zeros <= 0) zeros = spec->alternate && base == 8;
  if (spec->kind == 'd') {
    prefix[0] = negative ? '-' : spec->sign;
  } else if (spec->alternate && magnitude && (base == 16 || base == 2)) {
    prefix[0] = '0';
    prefix[1] = spec->upper ? spec->kind - 'a' + 'A' : spec->kind;
  }
  ptrdiff_t padding = begin_field(sink, spec, prefix, zeros + (end - start));
  put_repeated(sink, '0', zeros);
  put_bytes(sink, start, end - start);
  put_repeated(sink, spec->fill, padding);
}

static const void *next_slot(Arguments *arguments, size_t size) {
  if (size < sizeof(void *)) size = sizeof(void *);
  const char *slot = *arguments + (size > sizeof(void *) ? (uintptr_t)*arguments & 4 : 0);
  *arguments = slot + size;
  return slot;
}

#define NEXT(type) (*(type const *)next_slot(arguments, sizeof(type)))

static NOINLINE int read_count(const char **pattern, Arguments *arguments) {
  if (**pattern == '*') return ++*pattern, NEXT(int);
  unsigned count = 0;
  while (is_digit(**pattern)) count = count * 10 + (*(*pattern)++ - '0');
  return count & INT32_MAX;
}

// Reads all that stands between the `%` and the conversion's letter, and gives the size of an integer argument.
static size_t read_spec(Spec *spec, const char **pattern, Arguments *arguments) {
  for (char flag;; ++*pattern) {
    if ((flag = **pattern) == '-') spec->left = true;
    else if (flag == '+' || flag == ' ') spec->sign = spec->sign == '+' ? '+' : flag;
    else if (flag == '#') spec->alternate = true;
    else if (flag == '0') spec->zero = true;
    else if (flag != '\'') break;
  }
  spec->width = read_count(pattern, arguments);
  if (spec->width < 0) spec->left = true, spec->width = -(unsigned)spec->width & INT32_MAX;
  if (**pattern == '.') ++*pattern, spec->precision = read_count(pattern, arguments);
  size_t size = sizeof(int);
  for (char letter, last = 0;; ++*pattern, last = letter) {
    if ((letter = **pattern) == 'h') size = last == 'h' ? 1 : 2;
    else if (letter == 'l') size = last == 'l' ? 8 : sizeof(long);
    else if (letter == 'z' || letter == 't') size = sizeof(size_t);
    else if (letter == 'j' || letter == 'q' || letter == 'L') size = 8;
    else return size;
  }
}

static void convert_integer(Sink *sink, Spec *spec, size_t size, Arguments *arguments) {
  size_t unused = 64 - 8 * size;
  uint64_t high = (size == 8 ? NEXT(uint64_t) : NEXT(uint32_t)) << unused;
  bool negative = spec->kind == 'd' && (int64_t)high < 0;
  spec->inside = spec->zero && spec->precision < 0;
  put_integer(sink, spec, (negative ? -high : high) >> unused, negative);
}

// False if the letter is no conversion.
static bool convert(Sink *sink, Spec *spec, size_t size, Arguments *arguments) {
  switch (spec->kind) {
  case 'i': spec->kind = 'd'; [[fallthrough]];
  case 'd': case 'u': case 'o': case 'x': case 'b': convert_integer(sink, spec, size, arguments); break;
  case 'f': case 'e': case 'g': case 'a': {
    double value = NEXT(double);
    spec->inside = spec->zero && value - value == 0;
    put_float(sink, spec, value);
    break;
  }
  case 'c': put_text(sink, spec, next_slot(arguments, 1), 1); break;
  case 's': {
    const char *text = NEXT(char *) ?: "(null)";
    put_text(sink, spec, text, strnlen(text, spec->precision < 0 ? SIZE_MAX : (size_t)spec->precision));
    break;
  }
  case 'p': {
    void *pointer = NEXT(void *);
    spec->kind = 'x', spec->alternate = true;
    pointer ? put_integer(sink, spec, (uintptr_t)pointer, false) : put_text(sink, spec, "(nil)", 5);
    break;
  }
  case '%': put_bytes(sink, "%", 1); break;
  default: return false;
  }
  return true;
}

void format(Sink *sink, const char *pattern, Arguments arguments) {
  while (*pattern) {
    const char *start = pattern;
    if (*pattern == '%') {
      Spec spec = {.precision = -1, .fill = ' '};
      pattern++;
      size_t size = read_spec(&spec, &pattern, &arguments);
      spec.upper = *pattern >= 'A' && *pattern <= 'Z';
      spec.kind = spec.upper ? *pattern - 'A' + 'a' : *pattern;
      if (*pattern) pattern++;
      if (convert(sink, &spec, size, &arguments)) continue;
    }
    while (*pattern && *pattern != '%') pattern++;
    put_bytes(sink, start, pattern - start);
  }
}

int format_to(int fd, const char *pattern, Arguments arguments) {
  char buffer[256];
  Sink sink = SINK(buffer, drain_to_file, &fd);
  format(&sink, pattern, arguments);
  flush(&sink);
  return (int)sink.total;
}

int format_into(char *buffer, size_t size, const char *pattern, Arguments arguments) {
  Sink sink = {.bytes = buffer, .capacity = size};
  format(&sink, pattern, arguments);
  if (size) buffer[least(sink.used, size - 1)] = 0;
  return (int)sink.total;
}

int print_to(int fd, const char *pattern, ...) { return format_to(fd, pattern, ARGUMENTS(pattern)); }
