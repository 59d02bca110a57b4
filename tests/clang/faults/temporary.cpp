#include <generator>

std::generator<int> twice(const int& n) {
  co_yield n;
  co_yield n;
}

int main() {
  auto numbers = twice(21);
  for (int n : numbers) return n;
}
