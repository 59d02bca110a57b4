#include <thread>

thread_local int count;

int main() {
  int *kept;
  std::thread([&] { kept = &count; }).join();
  return *kept;
}
