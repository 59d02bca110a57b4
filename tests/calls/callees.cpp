#include "task.h"

template <class T> struct Task;
template <class T>
class [[nodiscard]] alignas(8)
Task final { public: TASK(Task) };
using Job = Task<int>;

namespace app { Job leaf(int n) { co_return n; } }
template <class T> Task<T> same(T n) { co_return n; }
template <class T> Job twice(T n) { co_return 2 * co_await same<T>(n); } // => yes edit `same`, called from `twice`
struct Shape {
  Job member(int n) { co_return n; }
  Job operator()(int n) { co_return n; }
  virtual Job area(int n) { co_return n; }
};
Job wrapper(int n) { return app::leaf(n); } // => yes none when `top` suspends on line 28
Job down(int n) { co_return n == 0 ? 0 : 1 + co_await down(n - 1); } // => yes none the call is recursive
[[gnu::noinline]] Job apart() { co_return 1; }

Job top(Shape& shape) {
  int sum = co_await app::leaf(1); // => yes edit 40 bytes with the promise's own `operator new`
  sum += co_await twice(2); // => yes edit when `top` suspends on line 23
  sum += co_await twice(3L); // => yes edit
  sum += co_await shape.member(4); // => yes edit
  sum += co_await shape(5); // => yes edit
  sum += co_await shape.area(6); // => unknown none a virtual function
  sum += co_await wrapper(7);
  sum += co_await [](int n) -> Job { co_return n; }(8); // => yes edit The lambda on line 29
  sum += co_await down(3); // => yes edit
  sum += co_await apart(); // => yes none it is marked `noinline`
  sum += co_await (app::leaf(9)); // => yes none
  co_return sum;
}

int main() {
  Shape shape;
  std::printf("%d\n", top(shape).run()); // => no none a local of `main`, on the stack
}
