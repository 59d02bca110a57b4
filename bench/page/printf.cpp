#include <coroutine>
#include <cstdio>

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

Task greet(const char* name) {
  co_await std::suspend_never{};
  std::printf("hello %s %d\n", name, 42);
}

int main() {
  greet("Ada");
}
