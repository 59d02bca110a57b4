// As a system header, this is a library's coroutine type, whose frames come from the program's allocator.
#include <coroutine>
#include <cstdlib>

inline void* (*allocate)(std::size_t) = std::malloc;

struct Job {
  struct promise_type {
    static void* operator new(std::size_t size) { return allocate(size); }
    static void operator delete(void* frame) { std::free(frame); }
    Job get_return_object() noexcept { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() noexcept {}
    void unhandled_exception() noexcept {}
  };
  std::coroutine_handle<> handle;
  ~Job() { handle.destroy(); }
};
