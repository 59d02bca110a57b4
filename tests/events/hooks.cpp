// Each hook prints its name, so the output is the order in which C++ calls them.
// A line that begins with "not" comes from a call that only looks like a hook.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

struct Noisy {
  Noisy(bool is_argument = false) : is_argument(is_argument) {}
  Noisy(Noisy&&) { puts("copy"); }
  ~Noisy() { puts(is_argument ? "not the coroutine's destructor" : "destructor"); }
  bool is_argument = false;
};

struct Inner {
  bool await_ready() { puts("not await_ready"); return false; }
  static void return_value(int) { puts("not return_value"); }
};

template <class Result> struct Awaiter {
  bool is_ready;
  Result result;
  bool await_ready() noexcept { puts("await_ready"); Inner().await_ready(); return is_ready; }
  Result await_suspend(std::coroutine_handle<>) noexcept { puts("await_suspend"); return result; }
  int await_resume() noexcept { puts("await_resume"); return 7; }
};

struct Pause {
  virtual bool await_ready() noexcept { puts("await_ready"); return false; }
  void await_suspend(std::coroutine_handle<>) noexcept { puts("await_suspend"); }
  void await_resume() noexcept { puts("await_resume"); }
};

struct Member {
  bool is_ready, stays;
  Awaiter<bool> operator co_await() { puts("operator co_await"); return {is_ready, stays}; }
};
struct Free {};
Awaiter<std::coroutine_handle<>> operator co_await(Free) {
  puts("operator co_await");
  return {false, std::noop_coroutine()};
}

struct Base {
  long padding = 0;
  Pause initial_suspend() { puts("initial_suspend"); return {}; }
  static void unhandled_exception() { puts("unhandled_exception"); }
};
struct First { long padding = 0; };

struct Job {
  struct promise_type : First, Base {
    promise_type() { puts("construct"); }
    ~promise_type() { puts("destructor"); }
    static void* operator new(std::size_t size) { puts("operator new"); return malloc(size); }
    static void operator delete(void* frame) { puts("operator delete"); free(frame); }
    Job get_return_object() {
      puts("get_return_object");
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    template <class T> T await_transform(T operand) { puts("await_transform"); return operand; }
    Pause yield_value(const char*) { puts("yield_value"); return {}; }
    void return_value(double) { puts("return_value"); }
    static Pause final_suspend() noexcept { puts("final_suspend"); return {}; }
  };
  std::coroutine_handle<> handle;
};

bool fails;

Job work(Noisy noisy) {
  Noisy local;
  Inner().await_ready();
  Inner::return_value(1);
  if (fails) throw 3;
  co_await Member{true, false};
  co_await Member{false, false};
  co_await Member{false, true};
  co_await Free{};
  co_yield "ann";
  co_return 2.5;
}

// Destroys the coroutine when it is done, or else after so many resumes.
void drive(int resumes) {
  Job job = work(Noisy(true));
  while (resumes-- > 0 && !job.handle.done()) job.handle.resume();
  job.handle.destroy();
}

int main() {
  drive(9);
  drive(1);
  fails = true;
  drive(9);
}
