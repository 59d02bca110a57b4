// What the runtime's files share. docs/runtime.md has the rules that they follow.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The C++ name of a function or variable.
#define NAMED(name) __asm__(name)
// One more name for the function `target` of the same file.
#define ALIAS(name, target) extern void UNIQUE(__COUNTER__)(void) NAMED(name) __attribute__((alias(target)))
#define UNIQUE(number) PASTE(alias_, number)
#define PASTE(a, b) a##b
// The runtime itself uses the program's definition of this name, if there is one.
#define REPLACEABLE __attribute__((weak))
#define NOINLINE __attribute__((noinline))
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2, DEFAULT_ALIGN = 16 };

// The primitives, which the engine supplies.
void __coroscope_write(int fd, const char *bytes, size_t length);
[[noreturn]] void __coroscope_exit(int status);
[[noreturn]] void __coroscope_throw(void *exception);
void *__coroscope_grow(size_t bytes);

// The heap, which an engine may supply too.
void *__coroscope_allocate(size_t size, size_t align);
void __coroscope_free(void *block);
size_t __coroscope_size(void *block);

void *malloc(size_t size);
void *aligned_alloc(size_t align, size_t size);
void free(void *block);
size_t strlen(const char *text);
size_t strnlen(const char *text, size_t limit);
extern _Thread_local int errno;

// What the program's headers take the values of `errno` to be, and the unit of `clock`.
typedef struct {
  int bad_file, no_memory, busy, invalid, domain, range, overflow, bad_sequence, nanoseconds_per_clock;
  int not_permitted, try_again, deadlock, timed_out;
} Platform;

extern const Platform __coroscope_platform;
#define EBADF __coroscope_platform.bad_file
#define ENOMEM __coroscope_platform.no_memory
#define EBUSY __coroscope_platform.busy
#define EINVAL __coroscope_platform.invalid
#define EDOM __coroscope_platform.domain
#define ERANGE __coroscope_platform.range
#define EOVERFLOW __coroscope_platform.overflow
#define EILSEQ __coroscope_platform.bad_sequence
#define EPERM __coroscope_platform.not_permitted
#define EAGAIN __coroscope_platform.try_again
#define EDEADLK __coroscope_platform.deadlock
#define ETIMEDOUT __coroscope_platform.timed_out

[[noreturn]] void throw_bad_alloc(void) NAMED("_ZSt17__throw_bad_allocv");

// Hidden names become internal once the files are joined, so programs cannot see them.
#define INTERNAL __attribute__((visibility("hidden")))

// Writes the three texts and a newline to standard error, and exits as `abort` does.
[[noreturn]] INTERNAL void die(const char *first, const char *second, const char *third);
INTERNAL void complain(const char *text);

static inline uint64_t bits_of(double value) { return __builtin_bit_cast(uint64_t, value); }
static inline double from_bits(uint64_t bits) { return __builtin_bit_cast(double, bits); }
static inline size_t least(size_t a, size_t b) { return a < b ? a : b; }
static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
