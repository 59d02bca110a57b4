#pragma once
#include_next <__exception/nested_exception.h>
#include <__exception/terminate.h>

inline std::nested_exception::nested_exception() noexcept : __ptr_(current_exception()) {}

inline void std::nested_exception::rethrow_nested() const {
  if (!__ptr_) terminate();
  rethrow_exception(__ptr_);
}
