// Each way to wait: with and without a timeout, and when several threads initialise one thing.
#include <atomic>
#include <barrier>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <latch>
#include <mutex>
#include <semaphore.h>
#include <semaphore>
#include <shared_mutex>
#include <thread>
using namespace std::chrono_literals;

void elsewhere(auto work) { std::thread(work).join(); }

void locks() {
  std::recursive_timed_mutex nested;
  nested.lock(), nested.lock(), nested.unlock();
  elsewhere([&] { std::printf("nested %d\n", nested.try_lock_for(1ms)); });
  nested.unlock();
  elsewhere([&] { std::printf("nested %d\n", std::unique_lock(nested, 1ms).owns_lock()); });

  std::shared_timed_mutex shared;
  std::shared_lock reading(shared);
  elsewhere([&] { std::printf("read %d\n", std::shared_lock(shared, std::try_to_lock).owns_lock()); });
  elsewhere([&] { std::printf("write %d\n", shared.try_lock_for(1ms)); });
  std::jthread writer([&] { std::lock_guard writing(shared); std::puts("written"); });
  std::this_thread::sleep_for(1ms);
  std::puts("read all");
  reading.unlock();
}

void timeouts() {
  std::mutex mutex;
  std::condition_variable changed;
  bool is_set = false;
  std::unique_lock lock(mutex);
  std::printf("condition %d\n", changed.wait_for(lock, 1ms, [&] { return is_set; }));
  std::jthread setter([&] { std::lock_guard lock(mutex); is_set = true; changed.notify_one(); });
  std::printf("condition %d\n", changed.wait_for(lock, 1h, [&] { return is_set; }));

  std::counting_semaphore<2> tickets{1};
  for (int i = 0; i < 2; i++) std::printf("semaphore %d\n", tickets.try_acquire_for(1ms));

  sem_t posix;
  sem_init(&posix, 0, 0);
  std::printf("sem_trywait %d\n", sem_trywait(&posix));
  std::jthread poster([&] { sem_post(&posix); });
  std::printf("sem_wait %d\n", sem_wait(&posix));
}

void meetings() {
  std::atomic<long> wide = 0;
  std::latch arrived{2};
  std::barrier rounds(2, []() noexcept { std::puts("round"); });
  auto work = [&] {
    wide.wait(0);
    for (int i = 0; i < 2; i++) rounds.arrive_and_wait();
    arrived.count_down();
  };
  std::jthread first(work), second(work);
  std::this_thread::sleep_for(1ms);
  wide = 1, wide.notify_all();
  arrived.wait();
  std::puts("arrived");
}

int slowly(const char *what) { return std::this_thread::sleep_for(1ms), std::puts(what), 5; }

void initialisers() {
  std::once_flag once;
  std::atomic<int> total = 0;
  auto work = [&] {
    static int number = slowly("static");
    std::call_once(once, slowly, "once");
    total += number;
  };
  try {
    std::call_once(once, [] { throw 1; });
  } catch (int) {
    std::jthread first(work), second(work), third(work);
  }
  std::printf("%d\n", total.load());
}

int main() { locks(), timeouts(), meetings(), initialisers(); }
