// Handles that are used when their coroutine is gone, finished or running.
#include <vector>
#include <coroutine>
#include <cstdio>
#include <utility>

struct Lazy {
  struct promise_type {
    Lazy get_return_object() { return Lazy{std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int) { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  explicit Lazy(std::coroutine_handle<promise_type> h) : h(h) {}
  Lazy(Lazy&& other) : h(std::exchange(other.h, nullptr)) {}
  ~Lazy() { if (h) h.destroy(); }
  void step() { h.resume(); }
  void finish() { while (!h.done()) h.resume(); }
};

int scenario = 0;

struct Eager {
  struct promise_type {
    int value = 0;
    Eager get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_value(int v) { value = v; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
};

Eager answer() { co_await std::suspend_always{}; co_return 42; }
Lazy two() { co_yield 1; co_yield 2; }

struct Kept {
  struct promise_type {
    int value = 0;
    Kept get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(int v) { value = v; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  ~Kept() { h.destroy(); }
  void step() { h.resume(); }
};

Kept kept() { co_await std::suspend_always{}; co_return 42; }

void copied_into_vector() {
  std::vector<Kept> all;
  Kept first = kept();
  all.push_back(first);
}

void peek(Kept copy) {}

void copied_into_parameter() {
  Kept job = kept();
  peek(job);
  job.step();
}

void moved_into_vector() {
  std::vector<Lazy> all;
  Lazy first = two();
  first.step();
  all.push_back(std::move(first));
}

void outlives_owner() {
  std::coroutine_handle<> waiting;
  {
    Lazy job = two();
    job.step();
    waiting = job.h;
  }
  waiting.resume();
}

std::coroutine_handle<> current;
void wake() { current.resume(); }
Lazy wakes_itself() { wake(); co_return; }
Lazy cancels_itself() { current.destroy(); co_return; }
void run(Lazy job) { current = job.h; job.step(); }

struct Assigned : Lazy {
  Assigned(Lazy&& job) : Lazy(std::move(job)) {}
  void operator=(Assigned&& other) { h.destroy(); h = std::move(other.h); }
};

const int& result() { Kept job = kept(); job.step(); return job.h.promise().value; }

int main() {
  switch (scenario) {
    case 1: { auto h = answer().h; h.resume(); h.destroy(); break; }  // stops: destroys the coroutine `answer`, which has run off its end
    case 2: { auto h = answer().h; while (!h.done()) h(); break; }  // stops: calls `done` on the coroutine `answer`, which has run off
    case 3: { auto h = answer().h; h(); return h.promise().value; }  // stops: the promise of the coroutine `answer`, which has run off
    case 4: { auto h = answer().h; h(); h(); break; }  // stops: resumes the coroutine `answer`, which has run off its end
    case 5: copied_into_vector(); break;  // stops: destroys the coroutine `kept`, but its handle has two owners
    case 6: copied_into_parameter(); break;  // stops: resumes the coroutine `kept`, but its handle has two owners
    case 7: { Kept job = kept(); job.h.destroy(); break; }  // stops: destroys the coroutine `kept`, which has been destroyed already
    case 8: outlives_owner(); break;  // stops: resumes the coroutine `two`, which has been destroyed already
    case 9: { auto h = answer().h; h.destroy(); h.resume(); break; }  // stops: resumes the coroutine `answer`, which has been destroyed
    case 10: { Kept job = kept(); job.step(); job.step(); break; }  // stops: stands at its final suspend
    case 11: { Lazy job = two(); for (;;) job.step(); }  // stops: resumes the coroutine `two`, which has finished
    case 12: run(wakes_itself()); break;  // stops: resumes the coroutine `wakes_itself`, which is running
    case 13: run(cancels_itself()); break;  // stops: destroys the coroutine `cancels_itself`, which is running
    case 14: { Lazy job = two(), other = std::move(job); job.step(); break; }  // stops: resumes a null handle
    case 15: { Kept job = kept(); while (!job.h.done()) job.step(); return job.h.promise().value - 42; }  // clean
    case 16: moved_into_vector(); break;  // clean
    case 17: { Lazy job = two(); job.h.destroy(); job.h = nullptr; break; }  // clean
    case 18: { Assigned job = two(); job = two(); job.step(); break; }  // stops: its handle has two owners
    case 19: return result();  // stops: the promise of the coroutine `kept`, which has been destroyed
  }
}
