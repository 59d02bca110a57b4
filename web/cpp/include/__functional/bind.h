#pragma once
#include_next <__functional/bind.h>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace placeholders {
#define __PLACE(n) inline constexpr __ph<n> _##n;
__PLACE(1) __PLACE(2) __PLACE(3) __PLACE(4) __PLACE(5) __PLACE(6) __PLACE(7) __PLACE(8) __PLACE(9) __PLACE(10)
#undef __PLACE
}
_LIBCPP_END_NAMESPACE_STD
