#include <coroutine>
#include <print>
#include <string>
#include <vector>

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

Task greet(std::string name) {
  co_await std::suspend_never{};
  std::println("hello {} {}", name, 42);
}

int main() {
  for (const std::string& name : std::vector<std::string>{"Ada", "Grace"}) greet(name);
}
