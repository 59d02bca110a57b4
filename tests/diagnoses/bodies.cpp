// Coroutines that flow off their end or need more alignment, and faults that any program can have.
#include <coroutine>
#include <memory>
#include <new>

int scenario = 0;

template <class Extra> struct Job {
  struct promise_type : Extra {
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  ~Job() { h.destroy(); }
};

struct Value { template <class T> void return_value(T) {} };
struct Nothing {};
struct Void { void return_void() {} };

Job<Value> sign(int n) {
  if (n > 0) co_return 1;
  if (n < 0) throw n;
}

Job<Nothing> ticks() {
  co_await std::suspend_always{};
}

Job<Void> ticks_with_return_void() {
  co_await std::suspend_always{};
}

int plain_sign(int n) {
  if (n > 0) return 1;
}

struct alignas(64) Line { int n = 0; };
struct Padded : Void { Line line; };
struct Aligning : Void {
  static void* operator new(std::size_t size) { return ::operator new(size, std::align_val_t{64}); }
  static void operator delete(void* frame) { ::operator delete(frame, std::align_val_t{64}); }
};

template <class Extra> Job<Extra> buffered() {
  alignas(64) float lanes[16] = {};
  co_await std::suspend_always{};
  for (float& lane : lanes) lane += 1;
}

Job<Padded> padded() { co_return; }

Job<Void> on_heap() {
  auto line = std::make_unique<Line>();
  co_await std::suspend_always{};
  line->n = 1;
}

int beyond(int index) {
  int table[4] = {};
  return table[index];
}

int unset() {
  int n;
  return n > 0 ? plain_sign(1) : 0;
}

struct Arena : Void {
  static void* operator new(std::size_t) { alignas(16) static char bytes[256]; return bytes + 2; }
  static void operator delete(void*) {}
};
Job<Arena> in_arena() { co_return; }

int main() {
  switch (scenario) {
    case 1: sign(0); break;  // stops: `sign` flows off its end without a `co_return`
    case 2: ticks().h.resume(); break;  // stops: `ticks` flows off its end without a `co_return`
    case 3: sign(1); sign(-1); break;  // clean
    case 4: ticks_with_return_void().h.resume(); break;  // clean
    case 5: return plain_sign(0);  // stops: `plain_sign` has come to a place that it must never reach
    case 6: buffered<Void>(); break;  // stops: `lanes` must be aligned to 64 bytes
    case 7: padded(); break;  // stops: the promise must be aligned to 64 bytes
    case 8: buffered<Aligning>().h.resume(); break;  // clean
    case 9: on_heap().h.resume(); break;  // clean
    case 10: return beyond(4);  // stops: offset 16 of the local variable `table`
    case 11: return unset();  // stops: is uninitialised or undefined
    case 12: { int* p = new int; delete p; delete p; break; }  // stops: a second time
    case 13: in_arena(); break;  // stops: the frame of `in_arena` must be aligned
  }
}
