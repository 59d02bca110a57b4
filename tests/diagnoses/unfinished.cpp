// Frames that are never destroyed, and tasks that are never resumed.
#include <coroutine>
#include <utility>

int scenario = 0;

struct Task {
  struct promise_type {
    std::coroutine_handle<> caller = std::noop_coroutine();
    struct Back : std::suspend_always {
      auto await_suspend(std::coroutine_handle<promise_type> me) noexcept { return me.promise().caller; }
    };
    Task get_return_object() { return Task{std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Back final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int) { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  explicit Task(std::coroutine_handle<promise_type> h = {}) : h(h) {}
  Task(Task&& other) : h(std::exchange(other.h, nullptr)) {}
  ~Task() { if (h) h.destroy(); }
  void start(Task other) { std::swap(h, other.h); h.resume(); }
  std::coroutine_handle<> release() { return std::exchange(h, nullptr); }
  bool await_ready() { return false; }
  auto await_suspend(std::coroutine_handle<> me) { h.promise().caller = me; return h; }
  void await_resume() {}
};

std::coroutine_handle<> waiting;
struct Event : std::suspend_always {
  void await_suspend(std::coroutine_handle<> me) { waiting = me; }
};

Task save() { co_return; }
Task forgets() { save(); co_return; }
Task remembers() { co_await save(); }
Task read() { co_await Event{}; }
Task serve() { co_await read(); }
Task consume() { for (;;) co_await Event{}; }
Task numbers() { for (int n = 0;; n++) co_yield n; }
Task stale(const int& n) { co_await Event{}; int* p = nullptr; *p = n; }
Task awaits_stale() { co_await stale(1); }

Task either(bool first, Task a, Task b) { if (first) co_await a; else co_await b; }
Task retries(bool failed) { Task again = save(); if (failed) co_await again; }
Task accepts() { for (;;) co_await read(); }
Task accepts_some() { for (int i = 0; i < 9; i++) co_await read(); }
Task stuck_with_a_plan() { Task later = save(); co_await Event{}; co_await later; }
void run(Task& task) { task.h.resume(); }
void perhaps(bool wanted) { Task task = save(); if (wanted) run(task); }

int main() {
  Task top;
  switch (scenario) {
    case 1: save().release().resume(); break;  // warns: `save` finishes, but its frame is never destroyed
    case 2: for (int i = 0; i < 3; i++) save().release(); break;  // warns: never started, and its frame is never destroyed (3 times)
    case 3: read().release().resume(); break;  // warns: `read` is left waiting, and its frame is never destroyed
    case 4: numbers().release().resume(); break;  // warns: `numbers` is left suspended
    case 5: top.start(forgets()); break;  // warns: `save` is called, but never started
    case 6: { Task task = serve(); break; }  // warns: `serve` is called, but never started
    case 7: top.start(read()); break;  // warns: `read` is left waiting, and never resumed
    case 8: top.start(serve()); break;  // warns: `read` is left waiting, and never resumed
    case 9: top.start(awaits_stale()); waiting.resume(); break;  // stops: through a null pointer
    case 10: top.start(remembers()); break;  // clean
    case 11: top.start(serve()); waiting.resume(); break;  // clean
    case 12: { auto h = save().release(); h.resume(); h.destroy(); break; }  // clean
    case 13: top.start(numbers()); numbers(); break;  // clean
    case 14: top.start(consume()); waiting.resume(); break;  // clean
    case 15: { Task cancelled; cancelled.start(serve()); break; }  // clean
    case 16: top.start(either(true, save(), save())); break;  // clean
    case 17: top.start(retries(false)); break;  // clean
    case 18: perhaps(false); break;  // clean
    case 19: top.start(consume()); break;  // clean
    case 20: top.start(accepts()); break;  // clean
    case 21: top.start(accepts_some()); waiting.resume(); break;  // clean
    case 22: top.start(accepts_some()); break;  // warns: `read` is left waiting
    case 23: top.start(stuck_with_a_plan()); break;  // warns: `stuck_with_a_plan` is left waiting
    case 24: either(true, save(), save()); break;  // warns: `either` is called, but never started
  }
}
