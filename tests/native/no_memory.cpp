// An allocation that fails says why in errno.
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

void *volatile block;
volatile size_t huge = SIZE_MAX / 4 + 1;

void report(void *result) {
  block = result;
  printf("%d %d\n", block == nullptr, errno == ENOMEM);
  errno = 0;
}

int main() {
  report(malloc(huge));
  report(calloc(huge, 1));
  report(calloc(huge, huge));
  report(aligned_alloc(64, huge));
  report(malloc(8));
  report(realloc(block, huge));
}
