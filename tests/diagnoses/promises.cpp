// Promises that C++ makes to the optimiser, in the programmer's own terms.
#include <cstddef>
#include <cstdlib>
#include <map>
#include <new>
#include <string>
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

int second_of(const Pair &pair) { return pair.second; }
int &at(int *p) { return *p; }
int widened(signed char c) { return c; }

struct Packet {
  long long length;
  char kind, data[1];
  char first() const { return data[0]; }
  void send(int times, const char *to) __attribute__((nonnull(3))) {}
};

int scale = 2, *kept;
alignas(64) char buffer[128];

__attribute__((const)) int scaled(int n);
int scaled(const int n) { return n * scale; }

struct Counter {
  int calls = 0;
  int next() const;
  [[gnu::pure]] int next(int step) { return calls += step; }
};

[[gnu::pure]] int caught(int n) {
  try {
    throw n;
  } catch (int thrown) {
    return thrown;
  }
}

[[gnu::pure]] int parsed(const char *digits) { return std::stoi(digits); }
[[gnu::pure]] int dice() { return std::rand(); }

void add(int *__restrict sum, const int *term) { *sum += *term; }
void keep([[clang::noescape]] int *p) { kept = p; }
__attribute__((returns_nonnull)) int *found(int *p) { return p; }
__attribute__((assume_aligned(64))) char *line(int offset) { return buffer + offset; }

struct Big {
  int words[8];
};
Big big;
Big copied() {
  Big copy = {};
  copy.words[0] = big.words[0];
  return copy;
}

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
    return second_of(*reinterpret_cast<Pair *>(&one));
  }
  case 9: { // stops: it reads offset 20
    std::vector<int> three(3);
    return three[5];
  }
  case 10: return at(nullptr); // stops: `at` returns a reference that is made from a null pointer
  case 11: { // stops: through a pointer or a declaration of another type
    auto other = reinterpret_cast<int (*)(unsigned char)>(widened);
    return other(200);
  }
  case 12: { // clean
    std::vector<int> three(3);
    return &three[three.size()] - &*three.end();
  }
  case 13: { // stops: it reads offset 12
    std::vector<int> three(3);
    return three[three.size()];
  }
  case 14: { // stops: a reference that is made from a null pointer
    std::vector<int> none;
    return &none[0] != none.data();
  }
  case 15: { // clean
    auto *packet = static_cast<Packet *>(std::calloc(offsetof(Packet, data) + 1, 1));
    packet->first();
    std::free(packet);
    break;
  }
  case 16: return reinterpret_cast<Packet *>(kept)->first(); // stops: calls `Packet::first` on a null pointer
  case 17: return second_of(*reinterpret_cast<Pair *>(buffer + 1)); // stops: binds `pair` of `second_of` to an address
  case 18: Packet().send(1, reinterpret_cast<char *>(kept)); break; // stops: null pointer for `to` of `Packet::send`
  case 19: return *found(kept); // stops: `__attribute__((returns_nonnull))`
  case 20: return *line(64); // clean
  case 21: return *line(4); // stops: `__attribute__((assume_aligned))`
  case 22: return scaled(1); // stops: `__attribute__((const))`
  case 23: return Counter().next(1); // stops: `__attribute__((pure))`
  case 24: return caught(0); // clean
  case 25: add(&scale, &scale); break; // stops: `__restrict`
  case 26: keep(&scale); break; // stops: `__attribute__((noescape))`
  case 27: new (&big) Big(copied()); break; // stops: `copied` builds its result in place
  case 28: return parsed("0"); // clean
  case 29: return dice(); // stops: `__attribute__((pure))`
  case 30: { // clean
    std::map<int, std::string> none;
    return &*none.end() != &*none.begin();
  }
  case 31: { // stops: an exception leaves `checked`
    try {
      return checked(-1);
    } catch (int) {
    }
  }
  }
}
