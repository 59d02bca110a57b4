#include <cstdio>
#include <generator>
#include <ranges>
#include <stdexcept>

std::generator<int> naturals() {
  for (int n = 1;; n++) co_yield n;
}

std::generator<int> in_order(int from, int to) {
  if (from > to) co_return;
  int middle = (from + to) / 2;
  co_yield std::ranges::elements_of(in_order(from, middle - 1));
  co_yield int(middle);
  co_yield std::ranges::elements_of(in_order(middle + 1, to));
}

std::generator<const int&> failing() {
  co_yield 7;
  throw std::runtime_error("failed");
}

std::generator<const int&> guarded() {
  int list[] = {5, 6};
  co_yield std::ranges::elements_of(list);
  try {
    co_yield std::ranges::elements_of(failing());
  } catch (const std::exception& error) {
    std::printf("%s ", error.what());
  }
  co_yield std::ranges::elements_of(failing());
}

int main() {
  for (int n : naturals() | std::views::filter([](int n) { return n % 2; }) | std::views::take(3)) std::printf("%d ", n);
  std::puts("");
  for (int n : in_order(1, 6)) std::printf("%d ", n);
  std::puts("");
  try {
    for (int n : guarded()) std::printf("%d ", n);
  } catch (const std::exception&) {
    std::puts("escaped");
  }
}
