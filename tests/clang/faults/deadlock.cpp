#include <mutex>

int main() {
  std::mutex mutex;
  mutex.lock();
  mutex.lock();
}
