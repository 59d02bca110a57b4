#include "squares.h"
#include <cstdio>

int main() {
  Generator numbers = squares(3);
  while (numbers.next())
    std::printf("%d\n", numbers.handle.promise().value);
}
