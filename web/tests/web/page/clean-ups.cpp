// The destructor of `log` runs at the end of a round, at a `break`, for an exception, and when `walk` is destroyed.
#include <coroutine>

struct Walk {
  struct promise_type {
    Walk get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

int total;
struct Log {
  ~Log() { total++; }
};

void keep(int i) {
  if (i == 1) throw i;
}

Walk walk(int last) {
  for (int i = 0; i < 9; i++) {
    Log log;
    if (i == last) break;
    co_await std::suspend_always{};
    keep(i);
  }
}

int main() {
  walk(1).handle.resume();
  Walk throwing = walk(5);
  throwing.handle.resume();
  throwing.handle.resume();
  walk(5).handle.destroy();
}
