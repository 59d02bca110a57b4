// The members of a lazy task, as a macro, so that each test can give the class a head of its own.
#include <coroutine>
#include <cstdio>
#include <cstdlib>
#include <utility>

// Each frame that is allocated leaves a mark on standard error.
#define COUNTED \
  static void* operator new(std::size_t size) { std::fputs("+", stderr); return std::malloc(size); } \
  static void operator delete(void* frame) { std::free(frame); }

#define TASK(Self) \
  struct promise_type { \
    COUNTED \
    int value = 0; \
    std::coroutine_handle<> back = std::noop_coroutine(); \
    Self get_return_object() { return Self{std::coroutine_handle<promise_type>::from_promise(*this)}; } \
    std::suspend_always initial_suspend() noexcept { return {}; } \
    struct GoBack : std::suspend_always { \
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> h) noexcept { return h.promise().back; } \
    }; \
    GoBack final_suspend() noexcept { return {}; } \
    void return_value(int v) { value = v; } \
    void unhandled_exception() {} \
  }; \
  std::coroutine_handle<promise_type> h; \
  explicit Self(std::coroutine_handle<promise_type> h) : h(h) {} \
  Self(Self&& other) : h(std::exchange(other.h, {})) {} \
  ~Self() { if (h) h.destroy(); } \
  bool await_ready() { return false; } \
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> from) { h.promise().back = from; return h; } \
  int await_resume() { return h.promise().value; } \
  int run() { h.resume(); return h.promise().value; }

struct Imported { TASK(Imported) };
