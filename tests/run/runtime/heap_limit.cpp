// Freed big blocks merge and are used again, and a full heap throws std::bad_alloc.
#include <cstdio>
#include <cstdlib>
#include <new>

constexpr size_t MEBIBYTE = 1 << 20;

struct Link { Link *next; char bytes[MEBIBYTE]; };

int main() {
  for (size_t size = 10; size <= 200; size += 10) {
    void *volatile block = operator new(size * MEBIBYTE);
    operator delete(block);
  }
  std::puts("more than 2 GiB in turn");
  Link *volatile links = nullptr;
  try {
    for (;;) {
      Link *link = new Link;
      link->next = links;
      links = link;
    }
  } catch (const std::bad_alloc &error) {
    std::puts(error.what());
  }
  while (Link *link = links) links = link->next, delete link;
  void *volatile whole = std::malloc(200 * MEBIBYTE);
  std::puts(whole ? "all in one piece again" : "in pieces");
  std::free(whole);
}
