// An exception leaves a coroutine's body, waits in
// the promise, and is thrown again in the caller.
#include <coroutine>
#include <exception>
#include <iostream>
#include <stdexcept>

using Suspend = std::suspend_always;

struct Steps {
  struct promise_type {
    std::exception_ptr error;
    Steps get_return_object() {
      return {Handle::from_promise(*this)};
    }
    Suspend initial_suspend() { return {}; }
    Suspend final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {
      error = std::current_exception();
    }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Handle handle;
  ~Steps() { handle.destroy(); }
  bool step() {
    handle.resume();
    if (auto error = handle.promise().error)
      std::rethrow_exception(error);
    return !handle.done();
  }
};

struct Door {
  Door() { std::cout << "door opened\n"; }
  ~Door() { std::cout << "door closed\n"; }
};

// The door is closed however this coroutine ends.
Steps withdraw(int balance, int amount) {
  Door door;
  while (balance > 0) {
    if (amount > balance)
      throw std::runtime_error("not enough left");
    balance -= amount;
    std::cout << "balance: " << balance << '\n';
    co_await Suspend{};
  }
}

int main() {
  Steps steps = withdraw(100, 40);
  try {
    while (steps.step()) {}
  } catch (const std::exception& error) {
    std::cout << "caught: " << error.what() << '\n';
  }
}
