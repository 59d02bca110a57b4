#pragma once
#include "../task.h"

namespace disk {
inline Task read(const int& block) {
  co_return block * 2;
}
}
