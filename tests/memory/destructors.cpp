// memory: --event 15
// memory: --event 19
// memory: --event 19 --after coro-cleanup
// memory: --event 11
// memory: --line 41 --visit 2 --after coro-cleanup
// A coroutine is destroyed while it is suspended. Each object has a value until its destructor is over, and no longer.
#include <coroutine>
#include <cstdio>

struct Loud {
  int id;
  ~Loud() { std::printf("%d\n", id); id = -1; }
};

struct Task {
  struct promise_type {
    Loud kept{4};
    promise_type() {}
    static void operator delete(void* frame) { std::puts("free"); ::operator delete(frame); }
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
  ~Task() { handle.destroy(); }
};

Task work(int n) {
  Loud first{1};
  Loud second{2};
  co_await std::suspend_always{};
}

std::suspend_never take(Loud) { return {}; }

// Clang marks no lifetime for an argument, so after the split its slot keeps the bytes of the round before.
Task twice() {
  for (int i = 0; i < 2; i++) {
    co_await take(Loud{i});
  }
}

int main() {
  {
    Task task = work(7);
  }
  Task other = twice();
}
