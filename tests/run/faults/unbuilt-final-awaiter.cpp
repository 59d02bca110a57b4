// An exception leaves the coroutine, so its final awaiter is never built and must not be destroyed (LLVM issue 57339).
// LLVM 22 destroys it.
#include <coroutine>
#include <cstdio>

struct Last : std::suspend_always {
  Last() { std::puts("Last"); }
  ~Last() { std::puts("~Last"); }
};
struct Local {
  ~Local() { std::puts("~Local"); }
};
struct Task {
  struct promise_type {
    ~promise_type() { std::puts("~promise"); }
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Last final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<promise_type> handle;
};

Task work(bool throws) {
  Local local;
  if (throws) throw 1;
  co_return;
}

// No path reaches this one's final suspend. Optimising, LLVM 22 destroys its local twice.
Task endless() {
  Local local;
  for (;;) {
    co_await std::suspend_always{};
    throw 2;
  }
}

void finish(Task task) {
  try {
    while (!task.handle.done()) task.handle.resume();
  } catch (int code) {
    std::printf("caught %d, done %d\n", code, task.handle.done());
  }
  task.handle.destroy();
}

int main() {
  finish(work(false));
  finish(work(true));
  finish(endless());
}
