// No thread is started, so this runs as WebAssembly.
#include <cstdio>
#include <semaphore>

int main() {
  std::binary_semaphore ready{1};
  ready.acquire();
  std::puts("once");
  ready.acquire();
}
