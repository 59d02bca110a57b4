// The number behind a line is how often a breakpoint there stops.
#include <coroutine>
#include <cstdio>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; } // 4
    std::suspend_always initial_suspend() { return {}; } // 4
    std::suspend_always final_suspend() noexcept { return {}; } // 3
    std::suspend_always yield_value(int) { return {}; } // 6
    void return_void() {} // 2
    void unhandled_exception() {} // 1
  };
  std::coroutine_handle<> handle;
  void finish() {
    while (!handle.done()) handle.resume(); // 11
    handle.destroy(); // 3
  }
};

struct Noisy {
  Noisy() {}
  Noisy(const Noisy&) {}
  ~Noisy() { puts("gone"); }
};
struct Pair { Noisy first, second; }; // 0

struct Transfer {
  Noisy noisy;
  bool await_ready() { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> self) { return self; } // 1
  int await_resume() { return 1; }
};

Task counted(int n, Noisy copy, Noisy other) { // 2
  Pair pair; // 2
  for (int i = 0; i < n; i++) { // 3
    co_yield i; // 3
    if (i == 1) // 2
      break; // 1
    n = n > 0 && i >= 0 ? n : 0; // 1
  }
  printf("%d %d\n", // 1
         n, // 1
         n + 1); // 1
} // 2

Task brief() { for (int i = 0; i < 3; i++) co_yield i; } // 4

Task failing() {
  Noisy several[3]; // 1
  int got = co_await Transfer{}; // 1
  try {
    throw got; // 1
  } catch (int thrown) {
    printf("%d\n", thrown); // 1
  }
  throw 2; // 1
}

int main() { // 1
  counted(5, {}, {}).finish(); // 1
  Task early = counted(5, {}, {}); // 1
  early.handle.resume(); // 1
  early.handle.destroy(); // 1
  brief().finish(); // 1
  failing().finish(); // 1
  int cells[3] = {1, 2, 3}, sum = 0; // 1
  for (int cell : cells) { // 4
    if (cell == 2) continue; // 3
    sum += cell; // 2
  }
  do sum++; while (sum < 7); // 3
  while (true) { // 2
    if (++sum == 9) // 2
      break; // 1
  }
  for (;;) if (++sum == 12) break; // 3
  while (sum > 10) { // 3
    sum--; // 2
  }
  switch (sum) { // 1
  case 10:
    puts("ten"); // 1
    break; // 1
  default:
    puts("other"); // 0
  }
} // 1
