// The block of `inner` has ended, though its slot in the frame lives on.
#include <coroutine>

struct Lazy {
  struct promise_type {
    Lazy get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> h;
  ~Lazy() { h.destroy(); }
};

int seen;
Lazy task() {
  int *p; { int inner = 7; p = &inner; co_await std::suspend_always{}; }
  seen = *p;
}

int main() {
  Lazy job = task();
  job.h.resume(), job.h.resume();
}
