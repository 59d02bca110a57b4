#pragma once
#include_next <__new/exceptions.h>

inline std::bad_alloc::bad_alloc() noexcept {}
inline std::bad_array_new_length::bad_array_new_length() noexcept {}
