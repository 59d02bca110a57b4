// memory: --line 40 --visit 2
// memory: --line 40 --visit 2 --after coro-cleanup
#include <coroutine>

struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct WakeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };

  struct promise_type {
    int result;
    std::coroutine_handle<> caller = std::noop_coroutine();
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    WakeCaller final_suspend() noexcept { return {}; }
    void return_value(int value) { result = value; }
    void unhandled_exception() {}
  };

  Handle handle;
  ~Task() { handle.destroy(); }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> caller) {
    handle.promise().caller = caller;
    return handle;
  }
  int await_resume() { return handle.promise().result; }
};

struct Tally {
  int calls;
  int largest;
};

Task square(int n, int& calls) {
  calls++;
  co_return n * n;
}

Task sum_of_squares(int last) {
  Tally tally{0, last};
  int sum = 0;
  for (int n = 1; n <= last; n++)
    sum += co_await square(n, tally.calls);
  co_return sum;
}

int main() {
  Task task = sum_of_squares(3);
  task.handle.resume();
}
