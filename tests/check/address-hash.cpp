// The order of a hash table of pointers follows from their bits.
#include <cstdio>
#include <unordered_set>
int main() {
  std::unordered_set<int *> numbers;
  for (int n = 0; n < 40; n++)
    numbers.insert(new int(n));
  for (int *number : numbers) std::printf("%d\n", *number);
}
