// An exception that unhandled_exception passes on, one that leaves the call itself, and an allocation that fails.
#include <coroutine>
#include <cstdlib>

enum { fine, refuses, has_no_memory } mood;

struct Job {
  struct promise_type {
    static void* operator new(std::size_t size) noexcept { return mood == has_no_memory ? nullptr : malloc(size); }
    static void operator delete(void* frame) { free(frame); }
    static Job get_return_object_on_allocation_failure() { return {}; }
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { if (mood == refuses) throw 1; return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<> handle;
};

struct Guard { ~Guard() {} };

Job work() {
  Guard guards[2];
  throw 2.5;
  co_return;
}

int main() {
  Job job = work();
  try { job.handle.resume(); } catch (double) { job.handle.destroy(); }
  mood = refuses;
  try { work(); } catch (int) {}
  mood = has_no_memory;
  work();
}
