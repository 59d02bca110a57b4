// A coroutine runs to its end on another thread, while the first is still in its `await_suspend`.
#include <coroutine>
#include <cstdio>
#include <thread>

thread_local int mark = 1;

struct Hop : std::suspend_always {
  void await_suspend(std::coroutine_handle<> handle) {
    std::thread([handle] {
      mark += 10;
      handle.resume();
    }).join();
    std::printf("back with %d\n", mark);
  }
};

struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

Detached travel(int luggage) {
  mark = 2;
  co_await Hop{};
  std::printf("%d with %d\n", luggage, mark);
  mark = 3;
  co_await Hop{};
  std::printf("%d with %d\n", luggage + 1, mark);
}

int main() {
  int luggage = 7;
  travel(luggage);
}
