// view: rounds after input
// view: rounds
// view: choose after input
#include <coroutine>
#include <cstdio>
#include <exception>

struct Generator {
  struct promise_type {
    int value;
    Generator get_return_object() noexcept {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) noexcept {
      value = next;
      return {};
    }
    void return_void() noexcept {}
    void unhandled_exception() noexcept { std::terminate(); }
  };
  std::coroutine_handle<promise_type> handle;
};

struct Guard {
  int round;
  explicit Guard(int round) noexcept : round(round) {}
  ~Guard() { std::printf("end of round %d\n", round); }
};

struct Ask {
  int round;
  bool await_ready() noexcept { return round % 2 == 1; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  bool await_resume() noexcept { return round > 2; }
};

int note(int n) noexcept {
  std::printf("%d\n", n);
  return n;
}

// Each way out of the guard's scope must read as it does here.
Generator rounds(int count, int last) {
  for (int i = 0; i < count; i++) {
    Guard guard(i);
    if (note(i) == 1)
      continue;
    for (int j = 0; j < i; j++)
      co_yield j;
    if (i == last)
      break;
    if (i > 1 && co_await Ask{i})
      co_return;
    note(-1);
  }
  note(-2);
}

int choose(int n) {
  int sum = 0;
  do {
    sum += note(n);
    n--;
  } while (n > 0);
  switch (sum) {
    case 1:
      note(10);
    case 3:
      note(30);
      break;
    case 6:
      return 0;
    default:
      note(40);
  }
  return sum;
}

int main() {
  for (int n = 1; n < 5; n++) {
    Generator generator = rounds(n + 1, 6 - n);
    while (!generator.handle.done())
      generator.handle.resume();
    generator.handle.destroy();
    note(choose(n));
  }
}
