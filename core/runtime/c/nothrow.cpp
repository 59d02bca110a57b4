// The forms of operator new that give null. Each calls the form that throws, which the program may have replaced.
// This file is C++, since C cannot catch.
extern "C" {
#include "operators.h"
}

#define NOTHROW_NEW(function, prefix, suffix, arguments, ...)                   \
  void *function##_or_throw(size_t __VA_OPT__(, ) __VA_ARGS__) NAMED(prefix "m" suffix); \
  NEW(function, prefix, suffix NOTHROW, __VA_ARGS__ __VA_OPT__(, ) void *) {    \
    try {                                                                       \
      return function##_or_throw arguments;                                     \
    } catch (...) {                                                             \
      return nullptr;                                                           \
    }                                                                           \
  }

NOTHROW_NEW(new_object, "_Znw", "", (size))
NOTHROW_NEW(new_array, "_Zna", "", (size))
NOTHROW_NEW(new_object_aligned, "_Znw", ALIGNED, (size, align), size_t align)
NOTHROW_NEW(new_array_aligned, "_Zna", ALIGNED, (size, align), size_t align)
