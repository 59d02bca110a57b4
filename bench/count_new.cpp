// Linked into a lowered program, to count what it asks of operator new.
#include <cstdio>
#include <cstdlib>

static unsigned long allocations;

[[gnu::weak]] void *operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}

[[gnu::destructor]] static void report() { std::fprintf(stderr, "\n%lu", allocations); }
