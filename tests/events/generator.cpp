#include <coroutine>
#include <cstdio>

struct Point { int x, y; };

struct Points {
  struct promise_type {
    Point current;
    Points get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(const Point& point) { current = point; return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
  ~Points() { handle.destroy(); }
};

Points walk(Point from, const int& steps) {
  for (int step = 0; step < steps; step++)
    co_yield Point{from.x + step, from.y};
}

int main() {
  int steps = 2;
  Points points = walk({3, 4}, steps);
  for (; !points.handle.done(); points.handle.resume())
    std::printf("x is %d\n", points.handle.promise().current.x);
}
