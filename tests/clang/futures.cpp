// A coroutine that returns a std::future, and awaits one.
#include <chrono>
#include <coroutine>
#include <future>
#include <iostream>
#include <system_error>
#include <thread>
#include <vector>
using namespace std::chrono_literals;

std::vector<std::jthread> waiters;

template <class... Parameters> struct std::coroutine_traits<std::future<int>, Parameters...> {
  struct promise_type : std::promise<int> {
    std::future<int> get_return_object() { return get_future(); }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_value(int value) { set_value(value); }
    void unhandled_exception() { set_exception(std::current_exception()); }
  };
};

struct Awaited {
  std::future<int> future;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> handle) {
    waiters.emplace_back([this, handle] { future.wait(), handle.resume(); });
  }
  int await_resume() { return future.get(); }
};

int half(int number) { return number % 2 ? throw std::domain_error("odd") : number / 2; }

std::future<int> half_and_one(int number) { co_return co_await Awaited{std::async(std::launch::async, half, number)} + 1; }

int main() {
  std::cout << half_and_one(8).get() << '\n';
  try {
    std::cout << half_and_one(7).get();
  } catch (const std::domain_error &error) {
    std::cout << error.what() << '\n';
  }
  waiters.clear();

  std::promise<int> late;
  auto result = late.get_future().share();
  std::cout << (result.wait_for(1ms) == std::future_status::timeout) << '\n';
  std::thread setter([&] { late.set_value_at_thread_exit(3); });
  std::cout << result.get() << '\n';
  setter.join();

  try {
    auto broken = std::promise<void>().get_future();
    broken.get();
  } catch (const std::future_error &error) {
    std::cout << (error.code() == std::future_errc::broken_promise) << '\n';
  }
  try {
    setter.join();
  } catch (const std::system_error &error) {
    std::cout << (error.code() == std::errc::invalid_argument) << '\n';
  }
}
