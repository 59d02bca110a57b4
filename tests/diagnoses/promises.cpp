// Promises that C++ makes to the optimiser, in the programmer's own terms.
#include <cstdlib>
#include <vector>

int scenario;

[[noreturn]] void fail(bool really) {
  if (really) std::exit(0);
}

void comes_back() {}
void throws() { throw 1; }

__attribute__((const)) int checked(int n) {
  if (n < 0) throw n;
  return n;
}

__attribute__((alloc_size(1))) void *ints(unsigned long bytes, unsigned long given) { return std::malloc(given); }

struct Pair {
  int first, second;
};

int first_of(const Pair &pair) { return pair.first; }
int &at(int *p) { return *p; }
int widened(signed char c) { return c; }

int main() {
  switch (scenario) {
  case 0: fail(true); // clean
  case 1: fail(false); // stops: `fail` returns, which breaks `[[noreturn]]`
  case 2: { // stops: `comes_back` returns, which breaks `[[noreturn]]`
    using Final = __attribute__((noreturn)) void (*)();
    reinterpret_cast<Final>(comes_back)();
  }
  case 3: return checked(0); // clean
  case 4: return checked(-1); // stops: an exception leaves `checked`
  case 5: { // stops: `noexcept`
    auto quiet = reinterpret_cast<void (*)() noexcept>(throws);
    quiet();
    break;
  }
  case 6: std::free(ints(8, 8)); break; // clean
  case 7: std::free(ints(8, 2)); break; // stops: `__attribute__((alloc_size))`
  case 8: { // stops: out of bounds
    int one = 0;
    return first_of(*reinterpret_cast<Pair *>(&one));
  }
  case 9: { // stops: out of bounds
    std::vector<int> three(3);
    return three[5];
  }
  case 10: return at(nullptr); // stops: the result is null
  case 11: { // stops: through a pointer or a declaration of another type
    auto other = reinterpret_cast<int (*)(unsigned char)>(widened);
    return other(200);
  }
  }
}
