// A generator that destroys its coroutine. It is in a header, so its code has no place in the program's text.
#include <coroutine>
#include <cstdlib>
#include <exception>

struct Owner {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct promise_type {
    int value = 0;
    Owner get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { return value = next, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() {}
  };
  Handle handle;
  ~Owner() { handle.destroy(); }
  int next() { return handle.resume(), handle.promise().value; }
};
