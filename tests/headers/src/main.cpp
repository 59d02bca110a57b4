#include "../include/net/read.h"
#include <cstdio>

Task read() {
  co_return co_await net::read(3);
}

int main() {
  std::printf("%d\n", read().run());
}
