// The body never ends and `unhandled_exception` is [[noreturn]], so Clang leaves the final suspend unreachable.
// Destroying the coroutine must still run the destructors of the promise and the parameter, and not that of `local`.
#include <coroutine>
#include <cstdio>
struct Loud {
  const char* name;
  ~Loud() { printf("~%s\n", name); }
};
struct Last : std::suspend_always {
  Loud loud{"awaiter"};
};
struct Task {
  struct promise_type {
    promise_type() {}
    Loud loud{"promise"};
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Last final_suspend() noexcept { return {}; }
    void return_void() {}
    [[noreturn]] void unhandled_exception() { throw; }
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
