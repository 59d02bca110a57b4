#pragma once
// libc++ takes this macro to mean that a destructor returns its object, which under Itanium's ABI it does not.
#pragma push_macro("__wasm__")
#undef __wasm__
#include_next <__exception/exception_ptr.h>
#pragma pop_macro("__wasm__")

inline std::exception_ptr std::exception_ptr::__from_native_exception_pointer(void* __object) noexcept {
  // A pointer to the object is all that an exception_ptr is, and copying it counts the reference.
  return *reinterpret_cast<exception_ptr*>(&__object);
}
