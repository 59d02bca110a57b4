// Frames that are aligned to 16. Their sizes may be no multiples of that, and the program prints each as it is allocated.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

struct job {
  struct promise_type {
    [[gnu::noinline]] static void* operator new(std::size_t size) {
      std::printf("%zu\n", size);
      return std::malloc(size);
    }
    static void operator delete(void* frame) { std::free(frame); }
    job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

template <int Size> job hold() {
  alignas(16) char text[Size] = {};
  co_await std::suspend_always{};
  std::puts(text);
}

job kept[3];

int main() {
  kept[0] = hold<36>();
  kept[1] = hold<44>();
  kept[2] = hold<100>();
}
