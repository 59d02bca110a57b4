// A chain of lazy tasks, with symmetric transfer. The second child throws, and its parent catches.
#include <coroutine>
#include <cstdio>
#include <exception>

struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Wake : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };
  struct promise_type {
    int result;
    std::exception_ptr error;
    std::coroutine_handle<> caller = std::noop_coroutine();
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Wake final_suspend() noexcept { return {}; }
    void return_value(int value) { result = value; }
    void unhandled_exception() { error = std::current_exception(); }
  };
  Handle handle;
  ~Task() { handle.destroy(); }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> caller) { handle.promise().caller = caller; return handle; }
  int await_resume() {
    if (handle.promise().error) std::rethrow_exception(handle.promise().error);
    return handle.promise().result;
  }
};

struct TooLarge {};
struct Guard { ~Guard() { puts("released"); } };

Task square(int n) {
  Guard guard;
  if (n > 9) throw TooLarge();
  co_return n * n;
}

Task sum() {
  int total = co_await square(2);
  try {
    total += co_await square(10);
  } catch (TooLarge) {
    puts("too large");
  }
  co_return total;
}

int main() {
  Task task = sum();
  task.handle.resume();
}
