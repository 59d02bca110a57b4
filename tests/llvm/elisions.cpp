// A comment `clang:` says whether Clang 22 elides the frame of that line's call at -O2.
// Each frame that is allocated prints the line of its call, so a native run shows whether the comments are true.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

struct Promise {
  static void* operator new(std::size_t size, int line, auto...) { std::printf("%d\n", line); return std::malloc(size); }
  static void operator delete(void* frame) { std::free(frame); }
  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  void return_void() noexcept {}
  void unhandled_exception() noexcept {}
};

#define MEMBERS(Self) \
  struct promise_type : Promise { \
    Self get_return_object() noexcept { return {std::coroutine_handle<promise_type>::from_promise(*this)}; } \
  }; \
  std::coroutine_handle<> h; \
  ~Self() { h.destroy(); } \
  void run() noexcept { h.resume(); } \
  bool await_ready() noexcept { h.resume(); return true; } \
  void await_suspend(std::coroutine_handle<>) noexcept {} \
  void await_resume() noexcept {}

struct Job { MEMBERS(Job) };
struct [[clang::coro_await_elidable]] Marked { MEMBERS(Marked) };

Job often(int) { co_return; }
Job once(int) { co_return; }
[[gnu::noinline]] Job hidden(int) { co_return; }
template <class T> Job generic(int, T) { co_return; }
Marked inner(int) { co_return; }

Marked outer(int) {
  co_await inner(__LINE__);  // clang: yes
  static Marked* kept;
  kept = new Marked(inner(__LINE__));  // clang: no
}

// Clang refuses in `wrapper`, and then elides in `main`.
Job wrapper() { return often(__LINE__); }  // clang: yes
Job copied() { return once(__LINE__); }  // clang: sometimes
void helper() { often(__LINE__).run(); }  // clang: yes

Job* volatile kept;

int main(int argc, char**) {
  helper();
  wrapper().run();
  kept = new Job(often(__LINE__));  // clang: no
  copied().run();
  kept = new Job(copied());
  hidden(__LINE__).run();  // clang: no
  generic(__LINE__, 1L).run();  // clang: yes
  kept = new Job(generic(__LINE__, 'c'));  // clang: no
  (new Marked(outer(__LINE__)))->run();  // clang: no
  if (argc * 0) hidden(__LINE__).run();  // clang: unknown
}
