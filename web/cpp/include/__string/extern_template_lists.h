// No member of std::string is left to a library, so the program gets those that it uses.
#pragma once
#define _LIBCPP_STRING_COMMON_EXTERN_TEMPLATE_LIST(...)
#define _LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(...)
#define _LIBCPP_STRING_UNSTABLE_EXTERN_TEMPLATE_LIST(...)
