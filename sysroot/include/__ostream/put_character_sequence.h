// See `__config`.
#include_next <__ostream/put_character_sequence.h>

#if defined(_COROSCOPE_PRECOMPILED)
_LIBCPP_BEGIN_NAMESPACE_STD
_COROSCOPE_PRECOMPILED ostream& __put_character_sequence(ostream&, const char*, size_t);
_LIBCPP_END_NAMESPACE_STD
#endif
