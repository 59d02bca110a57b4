// The least that the programs in this folder need: a task that `main` drives by hand.
#pragma once
#include <coroutine>
#include <cstdio>

struct Pause {
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<>) {}
  int await_resume() { return 3; }
};

template <class Initial> struct Basic {
  struct promise_type {
    int last = 0;
    Basic get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    Initial initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int value) { last = value; return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
  void finish() {
    while (!handle.done()) handle.resume();
    handle.destroy();
  }
};
using Task = Basic<std::suspend_always>;
using Eager = Basic<std::suspend_never>;

struct Guard {
  int id;
  Guard(int id) : id(id) { std::printf("lock %d\n", id); }
  ~Guard() { std::printf("unlock %d\n", id); }
};
