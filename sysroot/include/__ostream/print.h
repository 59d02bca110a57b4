// See `__config`.
#include_next <__ostream/print.h>

#if defined(_COROSCOPE_PRECOMPILED) && _LIBCPP_STD_VER >= 23
_LIBCPP_BEGIN_NAMESPACE_STD
_COROSCOPE_PRECOMPILED void __vprint_unicode<void>(ostream&, string_view, format_args, bool);
_LIBCPP_END_NAMESPACE_STD
#endif
