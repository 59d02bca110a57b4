#include <thread>

int main() {
  int unrelated = 0;
  std::thread([] {}).join();
}
