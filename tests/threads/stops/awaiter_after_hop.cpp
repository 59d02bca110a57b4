#include <coroutine>
#include <thread>

struct Job {
  struct promise_type {
    Job get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

struct Hop {
  bool has_hopped = false;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> handle) {
    std::thread([handle] { handle.resume(); }).join();
    has_hopped = true;
  }
  void await_resume() {}
};

Job travel() { co_await Hop{}; }

int main() { travel(); }
