// A lazy task.
#pragma once
#include <coroutine>
#include <utility>

struct Task {
  struct promise_type {
    int value = 0;
    std::coroutine_handle<> back = std::noop_coroutine();
    Task get_return_object() { return Task{std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    struct GoBack : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> h) noexcept { return h.promise().back; }
    };
    GoBack final_suspend() noexcept { return {}; }
    void return_value(int v) { value = v; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  explicit Task(std::coroutine_handle<promise_type> h) : h(h) {}
  Task(Task&& other) : h(std::exchange(other.h, {})) {}
  ~Task() { if (h) h.destroy(); }
  bool await_ready() { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> from) { h.promise().back = from; return h; }
  int await_resume() { return h.promise().value; }
  int run() {
    h.resume();
    return h.promise().value;
  }
};
