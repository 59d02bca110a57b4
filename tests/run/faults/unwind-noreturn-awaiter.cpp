// As unwind-noreturn.cpp, but the final suspend is cut off only once its awaiter has been built.
#include <coroutine>
#include <cstdio>
struct Loud {
  const char* name;
  ~Loud() { printf("~%s\n", name); }
};
struct Last : std::suspend_always {
  Loud loud{"awaiter"};
  [[noreturn]] bool await_ready() noexcept { __builtin_abort(); }
};
struct Task {
  struct promise_type {
    promise_type() {}
    Loud loud{"promise"};
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Last final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<> handle;
  ~Task() { handle.destroy(); }
};
Task fail(Loud) {
  Loud local{"local"};
  co_await std::suspend_always{};
  throw 9;
}
int main() {
  try {
    Task task = fail({"parameter"});
    task.handle.resume();
    task.handle.resume();
  } catch (int n) {
    printf("%d\n", n);
  }
}
