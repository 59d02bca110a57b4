// With these inline, the program has the two vtables itself.
#pragma once
#include_next <__memory/shared_count.h>

inline std::__shared_count::~__shared_count() {}
inline std::__shared_weak_count::~__shared_weak_count() {}
inline const void* std::__shared_weak_count::__get_deleter(const type_info&) const noexcept { return nullptr; }
