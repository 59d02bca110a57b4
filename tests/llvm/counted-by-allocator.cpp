// The status tells whether the frame was elided, although the program has no `operator new` of its own.
#include <library.h>

int count;

Job job() { co_return; }

int main() {
  allocate = [](std::size_t size) { return count++, std::malloc(size); };
  job();
  return count;
}
