#include <mutex>
#include <thread>

std::mutex left, right;

void take(std::mutex &first, std::mutex &second) {
  std::lock_guard one(first);
  std::this_thread::yield();
  std::lock_guard two(second);
}

int main() {
  std::thread a([] { take(left, right); });
  std::thread b([] { take(right, left); });
  a.join();
  b.join();
}
