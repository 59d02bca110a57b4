// Every form of new and delete ends in the plain or the aligned pair, which this program replaces.
#include <cstdio>
#include <cstdlib>
#include <new>

bool is_full;

void *operator new(std::size_t size) {
  printf("new %zu\n", size);
  return is_full ? throw std::bad_alloc() : malloc(size);
}

void *operator new(std::size_t size, std::align_val_t align) {
  printf("aligned new %zu\n", size);
  return is_full ? throw std::bad_alloc() : aligned_alloc(std::size_t(align), size);
}

void operator delete(void *block) noexcept { puts("delete"), free(block); }
void operator delete(void *block, std::align_val_t) noexcept { puts("aligned delete"), free(block); }

int main() {
  std::align_val_t align{64};
  operator delete(operator new(1, std::nothrow), 1);
  operator delete[](operator new[](2), 2);
  operator delete[](operator new[](3, std::nothrow), std::nothrow);
  operator delete(operator new(64, align, std::nothrow), 64, align);
  operator delete[](operator new[](128, align), 128, align);
  operator delete[](operator new[](192, align, std::nothrow), align, std::nothrow);
  is_full = true;
  void *blocks[] = {operator new(4, std::nothrow), operator new[](5, std::nothrow), operator new(64, align, std::nothrow)};
  for (void *block : blocks) printf("%d\n", block == nullptr);
}
