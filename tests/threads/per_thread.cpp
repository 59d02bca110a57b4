// Each thread has its own `thread_local` objects, keys, `errno` and exceptions.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <pthread.h>
#include <semaphore>
#include <thread>

struct Noisy {
  int number = 0;
  Noisy() { std::puts("made"); }
  ~Noisy() { std::printf("destroyed %d\n", number); }
};

thread_local Noisy noisy;
thread_local int row[3] = {1, 2, 3};
std::binary_semaphore there{0}, back{0};
pthread_key_t key;

void rethrow_and_print() {
  try {
    throw;
  } catch (int number) {
    std::printf("handling %d\n", number);
  }
}

int main() {
  pthread_key_create(&key, [](void *text) { std::puts(static_cast<char *>(text)); });
  noisy.number = 1;
  int *of_main = &row[2];
  *of_main = 30;
  errno = 0;
  std::thread other([&] {
    noisy.number = 2;
    std::printf("%d %d\n", row[2], *of_main);
    pthread_setspecific(key, "the key's value");
    std::strtod("1e999", nullptr);
    std::printf("%d\n", errno == ERANGE);
    try {
      throw 2;
    } catch (int) {
      back.release();
      there.acquire();
      rethrow_and_print();
    }
  });
  back.acquire();
  std::printf("%d %d %d\n", errno == ERANGE, bool(std::current_exception()), pthread_getspecific(key) != nullptr);
  try {
    throw 1;
  } catch (int) {
    there.release();
    other.join();
    rethrow_and_print();
  }
}
