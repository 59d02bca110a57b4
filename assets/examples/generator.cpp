// A generator. The coroutine itself is at the end.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

using Suspend = std::suspend_always;

struct Generator {
  struct promise_type {
    int value;
    Generator get_return_object() {
      return {Handle::from_promise(*this)};
    }
    Suspend initial_suspend() { return {}; }
    Suspend final_suspend() noexcept { return {}; }
    Suspend yield_value(int next) {
      value = next;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Handle handle;
  ~Generator() { handle.destroy(); }
  bool next() {
    handle.resume();
    return !handle.done();
  }
  int value() { return handle.promise().value; }
};

// count, a, b and i outlive the co_yield, so they
// go into the frame. sum does not.
Generator fibonacci(int count) {
  int a = 0, b = 1;
  for (int i = 0; i < count; i++) {
    co_yield a;
    int sum = a + b;
    a = b;
    b = sum;
  }
}

int main() {
  Generator numbers = fibonacci(10);
  while (numbers.next())
    std::printf("%d\n", numbers.value());
}
