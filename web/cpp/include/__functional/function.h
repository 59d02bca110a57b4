#pragma once
#include_next <__functional/function.h>

inline std::bad_function_call::~bad_function_call() noexcept {}
inline const char* std::bad_function_call::what() const noexcept { return "bad_function_call"; }
