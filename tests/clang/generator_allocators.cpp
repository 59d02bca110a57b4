#include <cstdio>
#include <generator>
#include <memory_resource>

struct Counting : std::pmr::memory_resource {
  long blocks = 0, bytes = 0;
  void* do_allocate(std::size_t size, std::size_t) override { return blocks++, bytes += size, operator new(size); }
  void do_deallocate(void* block, std::size_t size, std::size_t) override { bytes -= size, operator delete(block); }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

using Allocator = std::pmr::polymorphic_allocator<>;

// A frame that is elided would ask no allocator.
[[gnu::noinline]] std::pmr::generator<int> down(std::allocator_arg_t, Allocator allocator, int from) {
  if (!from) co_return;
  co_yield from;
  co_yield std::ranges::elements_of(down(std::allocator_arg, allocator, from - 1));
}

std::generator<int, void, std::allocator<char>> by_default() { co_yield 4; }

struct List {
  int items[2] = {5, 6};
  [[gnu::noinline]] std::generator<const int&> all(std::allocator_arg_t, Allocator) const {
    for (const int& item : items) co_yield item;
  }
  std::generator<const int&> copied(Allocator allocator) const { co_yield std::ranges::elements_of(items, allocator); }
};

int main() {
  Counting resource;
  List list;
  for (int n : down(std::allocator_arg, &resource, 3)) std::printf("%d ", n);
  for (int n : by_default()) std::printf("%d ", n);
  for (int n : list.all(std::allocator_arg, &resource)) std::printf("%d ", n);
  std::printf("\n%ld blocks\n", resource.blocks);
  for (int n : list.copied(&resource)) std::printf("%d ", n);
  std::printf("\n%ld bytes left\n", resource.bytes);
}
