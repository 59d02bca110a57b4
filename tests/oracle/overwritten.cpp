// Stores that the optimiser removes only once they are to a frame, or go through a pointer.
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

int other;

[[gnu::noinline]] void show(int* p) { printf("%d\n", *p); }

[[gnu::noinline]] Job count(int n) {
  int total = n;
  int* alias = &total;
  show(alias);
  co_await std::suspend_always{};
  *alias = 1;
  other = n;
  total = 2;
  other = n * 3;
  total = 3;
  show(alias);
  total = 4;
  int twice = n * 2;
  total = 5;
  int thrice = twice + n;
  total = thrice;
  show(alias);
}

int main() {
  Job job = count(7);
  while (!job.handle.done()) job.handle.resume();
  job.handle.destroy();
}
