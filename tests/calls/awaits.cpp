#include "task.h"

/* struct Task { "é" */ struct Task { TASK(Task) };
struct [[clang::coro_await_elidable]] Marked { TASK(Marked) };

Task leaf(int n) { co_return n; }
Marked marked(int n) { co_return n; }
Imported imported() { co_return 1; }
Task both(Task&& a, int n, Task&& b) { co_return n + co_await a + co_await b; }

Marked named(int n) {
  auto task = marked(n); // => yes edit as `co_await marked(n)`
  int sum = co_await task;
  Marked later = marked(2); // => yes words and not the variable `later`
  std::puts("between");
  sum += co_await std::move(later);
  Marked again = marked(3); // => yes none
  sum += co_await again;
  co_return sum + again.h.promise().value + co_await marked(4); // => no none part of the frame of `named`
}

Marked top() {
  int sum = co_await named(1); // => no none
  sum += co_await leaf(2); // => yes edit Mark `Task` with
  sum += co_await imported(); // => yes edit on line 35 of task.h
  sum += co_await both(leaf(3), 4, // => yes edit | yes edit parameter 1 of `both`
                       leaf(5)); // => yes edit parameter 3 of `both`
  co_return sum;
}

int main() { std::printf("%d\n", top().run()); } // => no none
