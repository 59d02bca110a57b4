// A coroutine that frees itself, is resumed inside its own await_suspend, and is then resumed once too often.
#include <coroutine>

struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

std::coroutine_handle<> kept;

struct AtOnce : std::suspend_always {
  void await_suspend(std::coroutine_handle<> handle) { kept = handle; handle.resume(); }
};

int main() {
  [](char) -> Detached { co_await AtOnce{}; }('a');
  kept.resume();
}
