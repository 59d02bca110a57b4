// The templates that `include/__config` keeps out of programs. Once all is declared, their lists are read again.
#include <iostream>

#define _COROSCOPE_PRECOMPILED template
#include <__format/format_functions.h>
#include <__ostream/print.h>
#include <__ostream/put_character_sequence.h>
#include <istream>
#include <print>
