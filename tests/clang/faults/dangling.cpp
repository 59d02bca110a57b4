#include <coroutine>

struct Once {
  struct promise_type {
    Once get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

Once once() { co_return; }

int main() {
  Once first = once();
  first.handle.resume();
  first.handle.destroy();
  first.handle.resume();
}
