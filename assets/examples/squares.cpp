// The source of squares.ll, whose first lines give the command that makes it.
#include <coroutine>
#include <cstdio>

struct Generator {
  struct promise_type {
    int value;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int yielded) {
      value = yielded;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

Generator squares(int count) {
  for (int i = 1; i <= count; i++) co_yield i * i;
}

int main() {
  auto handle = squares(5).handle;
  for (handle.resume(); !handle.done(); handle.resume()) std::printf("%d\n", handle.promise().value);
  handle.destroy();
}
