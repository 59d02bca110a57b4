// The order in which static objects, thread-local ones and handlers end, when some are made while others end.
#include "generate.h"
#include <cstdlib>
#include <utility>

void make_something();

struct Object {
  const char *kind;
  int number;
  ~Object() {
    printf("%s %d ends\n", kind, number);
    if (below(2)) make_something();
  }
};

template <int N> void make() {
  switch (below(3)) {
  case 0: { static Object object{"static", N}; } break;
  case 1: { thread_local Object object{"thread-local", N}; } break;
  case 2: atexit([] { Object object{"handler", N}; });
  }
}

template <int... N> void make_one_of(std::integer_sequence<int, N...>) { one_of({make<N>...})(); }
void make_something() { make_one_of(std::make_integer_sequence<int, 40>()); }

Object global{"global", 0};
[[gnu::constructor(300)]] void second() { puts("second"); }
[[gnu::constructor(200)]] void first() { puts("first"); }
[[gnu::destructor(200)]] void last() { puts("last"); }
[[gnu::destructor(300)]] void last_but_one() { puts("last but one"); }
[[gnu::destructor]] void without_priority() { puts("without priority"); }
[[gnu::section(".init_array.00250"), gnu::used]] static void (*between)(int) = [](int count) { printf("%d\n", count); };
[[gnu::section(".preinit_array"), gnu::used]] static void (*earliest)() = [] { puts("earliest"); };
[[gnu::section(".fini_array.00250"), gnu::used, gnu::aligned(8)]]
static void (*closing[])() = {[] { puts("b"); }, [] { puts("a"); }};

int main() {
  Object local{"local", 0};
  for (int count = 0; count < 120; count++) make_something();
  exit(0);
}
