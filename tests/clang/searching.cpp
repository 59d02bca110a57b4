// libc++ compares several elements at once, and reads the answers from a byte of which it has set only some bits.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

template <class T> void search() {
  for (int size : {1, 7, 33, 100}) {
    std::vector<T> whole(size);
    std::iota(whole.begin(), whole.end(), T(1));
    auto changed = whole;
    changed[size * 2 / 3] = 0;
    std::printf("%td %td %d, ", std::ranges::find(changed, T(0)) - changed.begin(),
                std::ranges::mismatch(whole, changed).in1 - whole.begin(), changed < whole);
  }
  std::puts("");
}

int main() {
  search<char>();
  search<short>();
  search<int>();
  search<long>();

  // The last word of this has bits that nothing has set.
  std::vector<bool> bits;
  for (int i = 0; i < 70; i++) bits.push_back(i % 3);
  std::printf("%td %td\n", std::ranges::count(bits, true), std::find(bits.begin() + 64, bits.end(), false) - bits.begin());
}
