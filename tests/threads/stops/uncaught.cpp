#include <stdexcept>
#include <thread>

int main() {
  try {
    std::thread([] { throw std::runtime_error("lost"); }).join();
  } catch (...) {
  }
}
