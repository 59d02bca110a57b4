// The numbers on which the C headers of Linux and of WASI disagree. For a program that was compiled for WebAssembly,
// the linker puts the second table in the place of the first.
#include "runtime.h"

const Platform __coroscope_platform = {
    .bad_file = 9, .no_memory = 12, .busy = 16, .invalid = 22, .domain = 33, .range = 34, .overflow = 75,
    .bad_sequence = 84, .nanoseconds_per_clock = 1000, .not_permitted = 1, .try_again = 11, .deadlock = 35,
    .timed_out = 110,
};

const Platform __coroscope_wasi_platform = {
    .bad_file = 8, .no_memory = 48, .busy = 10, .invalid = 28, .domain = 18, .range = 68, .overflow = 61,
    .bad_sequence = 25, .nanoseconds_per_clock = 1, .not_permitted = 63, .try_again = 6, .deadlock = 16,
    .timed_out = 73,
};
