// view: square
// view: sum_of_three
// view: sum_of_three after input
// view: sum_of_three -O2
// view: guarded
// view: guarded after coro-split/spills
// view: careful
// view: either
// view: Account::deposit
// view: lambda on line 112
#include <coroutine>
#include <cstdio>
#include <exception>
#include <utility>

struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct WakeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };
  struct promise_type {
    promise_type() noexcept {}
    int result = 0;
    std::exception_ptr error;
    std::coroutine_handle<> caller = std::noop_coroutine();
    Task get_return_object() noexcept { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    WakeCaller final_suspend() noexcept { return {}; }
    void return_value(int value) noexcept { result = value; }
    void unhandled_exception() noexcept { error = std::current_exception(); }
  };

  Handle handle;
  explicit Task(Handle handle) : handle(handle) {}
  Task(const Task&) = delete;
  ~Task() { handle.destroy(); }
  bool await_ready() noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) noexcept {
    handle.promise().caller = caller;
    return handle;
  }
  int await_resume() {
    if (handle.promise().error)
      std::rethrow_exception(handle.promise().error);
    return handle.promise().result;
  }
  int run() {
    handle.resume();
    return await_resume();
  }
};

Task square(int n) {
  if (n < 0)
    throw n;
  co_return n * n;
}

Task sum_of_three(int n) {
  co_return co_await square(n) + co_await square(n + 1) * co_await square(n + 2);
}

struct Guard {
  const char* name;
  explicit Guard(const char* name) noexcept : name(name) {}
  ~Guard() { std::printf("leaving %s\n", name); }
};

Task guarded(int limit) {
  Guard outer("the function");
  for (int n = 1; n < 10; n++) {
    Guard inner("a round");
    int value = co_await square(n);
    if (value == limit)
      co_return n;
    if (value > limit)
      break;
  }
  co_return -1;
}

Task careful(int n) {
  int value = 0;
  try {
    value = co_await square(n);
  } catch (int wrong) {
    std::printf("%d has no square here\n", wrong);
  }
  co_return value;
}

Task either(bool is_wanted, int n) {
  if (is_wanted && co_await square(n) > 3)
    co_return 1;
  co_return n > 0 ? co_await square(n) : 0;
}

struct Account {
  long balance = 0;
  Task deposit(int amount) {
    balance += co_await square(amount);
    co_return balance > 100;
  }
};

int main() {
  std::printf("%d %d\n", sum_of_three(1).run(), guarded(4).run());
  std::printf("%d %d\n", careful(-1).run(), either(true, 2).run());
  Account account;
  int factor = 3;
  auto scaled = [&account, factor](int n) -> Task { co_return factor * co_await account.deposit(n); };
  std::printf("%d\n", scaled(11).run());
}
