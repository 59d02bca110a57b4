// Tasks hop onto a pool of threads, and `main` blocks until each is done.
#include <condition_variable>
#include <coroutine>
#include <cstdio>
#include <deque>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

class Pool {
  std::mutex mutex;
  std::condition_variable_any has_work;
  std::deque<std::coroutine_handle<>> queue;
  std::vector<std::jthread> workers;

  void work(std::stop_token stop) {
    std::unique_lock lock(mutex);
    while (has_work.wait(lock, stop, [&] { return !queue.empty(); })) {
      auto next = queue.front();
      queue.pop_front();
      lock.unlock();
      next.resume();
      lock.lock();
    }
  }

public:
  Pool() {
    for (int i = 0; i < 3; i++) workers.emplace_back([this](std::stop_token stop) { work(stop); });
  }
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> handle) {
    std::lock_guard lock(mutex);
    queue.push_back(handle);
    has_work.notify_one();
  }
  void await_resume() {}
};

struct Event {
  std::mutex mutex;
  std::condition_variable changed;
  bool is_set = false;
};

struct Task {
  struct promise_type {
    int value = 0;
    std::exception_ptr error;
    Event *done = nullptr;
    struct Signal : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> handle) noexcept {
        Event &done = *handle.promise().done;
        std::lock_guard lock(done.mutex);
        done.is_set = true;
        done.changed.notify_all();
      }
    };
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Signal final_suspend() noexcept { return {}; }
    void return_value(int result) { value = result; }
    void unhandled_exception() { error = std::current_exception(); }
  };
  std::coroutine_handle<promise_type> handle;
  ~Task() { handle.destroy(); }
};

int sync_wait(const Task &task) {
  Event done;
  auto &promise = task.handle.promise();
  promise.done = &done;
  task.handle.resume();
  std::unique_lock lock(done.mutex);
  done.changed.wait(lock, [&] { return done.is_set; });
  if (promise.error) std::rethrow_exception(promise.error);
  return promise.value;
}

Task sum(Pool &pool, int last) {
  int total = 0;
  for (int i = 1; i <= last; i++) {
    co_await pool;
    total += i;
  }
  if (last == 3) throw std::runtime_error("three");
  co_return total;
}

int main() {
  Pool pool;
  std::printf("%d\n", sync_wait(sum(pool, 10)));
  try {
    sync_wait(sum(pool, 3));
  } catch (const std::exception &error) {
    std::printf("caught %s\n", error.what());
  }
}
