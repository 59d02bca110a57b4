#include <coroutine>
#include <utility>

struct Lazy {
  struct promise_type {
    Lazy get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

Lazy lazy() { co_return; }

int main() {
  const char* text = "é error: é"; int count = 1
  count++;
  if (text = nullptr) return 1;
  const int fixed = 0;
  std::exchange(fixed, 1);
}
