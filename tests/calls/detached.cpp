#include "task.h"

// To await it only queues it. It runs after its caller has gone, and frees itself.
std::coroutine_handle<> queued;
struct Detached {
  struct promise_type {
    COUNTED
    Detached get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> h;
  bool await_ready() { queued = h; return true; }
  void await_suspend(std::coroutine_handle<>) {}
  void await_resume() {}
};
struct Task { TASK(Task) };

Detached greet() { std::puts("hello"); co_return; }
Task spawn() { co_await greet(); co_return 0; } // => yes none its handle is stored in memory on line 15

Task leaf(int n) { co_return n; }
Task make(int n) { return leaf(n); } // => no none a local of `main`
Task either(int n) { return leaf(n); } // => sometimes none compiled more than once
[[gnu::noinline]] int finish(Task& task) { return Task(std::move(task)).run(); }

// This one has a destructor that may destroy it, so only a run shows that the handle is gone by then.
struct Owned : Detached {
  struct promise_type : Detached::promise_type {
    Owned get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
  };
  ~Owned() { if (h) h.destroy(); }
  bool await_ready() { queued = std::exchange(h, {}); return true; }
};
Owned wave() { std::puts("bye"); co_return; }
Task release() { co_await wave(); co_return 0; } // => yes none

int main() {
  spawn().run(); // => no none
  queued.resume();
  release().run(); // => no none
  queued.resume();
  Task kept = either(1);
  Task lent = leaf(2); // => yes none is passed to `finish` on line 47
  std::printf("%d\n", make(3).run() + either(4).run() + finish(kept) + finish(lent));
}
