// memory:
// memory: --line 46
// memory: --line 46 --after coro-cleanup
#include <coroutine>
#include <cstdio>

struct Job {
  struct promise_type {
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

struct Point { int x, y; };

std::coroutine_handle<> ready[2];
int* seen;

Job show(const Point& point) {
  std::printf("%d\n", point.x);
  co_return;
}

Job publish() {
  {
    int inner = 7;
    seen = &inner;
    co_await std::suspend_always{};
  }
  co_await std::suspend_always{};
}

int main() {
  Job early = show(Point{1, 2});
  Job gone = publish();
  ready[0] = gone.handle;
  gone.handle.destroy();
  ready[1] = publish().handle;
  ready[1].resume();
  ready[1].resume();
  Point* owned = new Point{3, 4};
  early.handle.resume();
}
