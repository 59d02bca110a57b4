// A thread that spins starves nobody, and stops no clock.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>
using namespace std::chrono_literals;

template <class Look> void spin(const char *what, Look look, auto set) {
  std::jthread setter([&] {
    std::this_thread::sleep_for(2ms);
    set();
  });
  while (!look()) {}
  std::puts(what);
}

int main() {
  std::atomic<int> stage = 0;
  spin("load", [&] { return stage == 1; }, [&] { stage = 1; });
  spin("yield", [&] { return std::this_thread::yield(), stage == 2; }, [&] { stage = 2; });
  spin("compare and exchange", [&] { int old = 3; return stage.compare_exchange_weak(old, 4); }, [&] { stage = 3; });

  std::mutex mutex;
  bool is_set = false;
  auto look = [&] { std::lock_guard lock(mutex); return stage == 4 && is_set; };
  spin("mutex", look, [&] { std::lock_guard lock(mutex); is_set = true; });

  std::atomic_flag is_locked;
  int total = 0;
  auto add = [&] {
    for (int i = 0; i < 1500; i++) {
      while (is_locked.test_and_set()) {}
      total += stage / 4;
      is_locked.clear();
    }
  };
  { std::jthread first(add), second(add); }
  std::printf("%d\n", total);
}
