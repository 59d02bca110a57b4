// libc++ asks the runtime how many exceptions are in flight, also for each write to a stream with `unitbuf`.
#include <exception>
#include <iostream>

struct Counting {
  ~Counting() { std::cout << std::uncaught_exceptions() << '\n'; }
};

int main() {
  try {
    Counting during;
    throw 1;
  } catch (int) {
    Counting after;
  }
  std::cerr << "";
  std::cout << std::unitbuf << "flushed\n";
}
