#pragma once
#include <demo/generator.h>

inline Generator squares(int last) {
  for (int n = 1; n <= last; n++) {
    int square = n * n;
    co_yield square;
  }
}
