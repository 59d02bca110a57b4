// The first `resume` is right and the second is not, though both run the same code of <coroutine>.
#include <coroutine>
#include <cstdio>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {} void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

Task twice(int n) {
  printf("%d\n", n);
  co_await std::suspend_always{};
  printf("%d\n", n + 1);
}

int main() {
  Task task = twice(2);
  task.handle.resume();
  task.handle.destroy();
  puts("destroyed");
  task.handle.resume();
}
