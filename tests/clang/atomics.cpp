// Atomics that are no integers.
#include <atomic>
#include <cstdio>

struct Triple {
  long a, b, c;
};

int main() {
  std::atomic<double> sum = 1.5;
  std::atomic<float> rest = 8;
  double before = sum.fetch_add(2.25);
  rest -= 0.5f;
  std::printf("%g %g %g\n", before, sum.load(), rest.load());

  std::atomic<Triple> triple = Triple{1, 2, 3};
  Triple expected = triple.exchange({4, 5, 6});
  for (int attempt = 0; attempt < 2; attempt++) {
    bool is_swapped = triple.compare_exchange_strong(expected, {7, 8, 9});
    std::printf("%d %ld %ld\n", is_swapped, expected.c, triple.load().c);
  }
  triple = {0, 0, 10};
  std::printf("%ld %d\n", triple.load().c, triple.is_lock_free());
}
