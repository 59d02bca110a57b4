#pragma once
#include "../disk/read.h"
#include "../task.h"

namespace net {
template <class Number>
Task read(Number port) {
  int before = port + 1;
  int cached = co_await disk::read(before);
  co_return before + cached;
}
}
