// See `__config`.
#include_next <__format/format_functions.h>

#if defined(_COROSCOPE_PRECOMPILED) && _LIBCPP_STD_VER >= 20
_LIBCPP_BEGIN_NAMESPACE_STD
_COROSCOPE_PRECOMPILED format_context::iterator __format::__vformat_to(format_parse_context&&, format_context&&);
_COROSCOPE_PRECOMPILED string vformat<void>(string_view, format_args);
_COROSCOPE_PRECOMPILED string vformat<void>(locale, string_view, format_args);
_LIBCPP_END_NAMESPACE_STD
#endif
