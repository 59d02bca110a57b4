// Coroutine lambdas whose closure dies, or whose captured variable does.
#include <functional>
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

void temporary_closure() {
  int low = 1, high = 9;
  Lazy job = [low, high]() -> Lazy { std::printf("%d\n", high); co_return; }();
  job.finish();
}

void by_reference_in_temporary_closure() {
  int total = 0;
  Lazy job = [&]() -> Lazy { total += 1; co_return; }();
  job.finish();
}

Lazy start(std::function<Lazy()> make) { return make(); }

void closure_in_function() {
  int id = 7;
  Lazy job = start([id]() -> Lazy { co_yield id; });
  job.finish();
}

struct Counter {
  int count = 0;
  Lazy bump() { return [*this]() -> Lazy { co_yield count; }(); }
  auto bumper() { return [this]() -> Lazy { count++; co_return; }; }
  auto copying_bumper() { return [*this]() mutable -> Lazy { count++; co_return; }; }
};

auto by_reference() { int limit = 3; return [&limit]() -> Lazy { co_yield limit; }; }
auto by_value() { int limit = 3; return [limit]() -> Lazy { co_yield limit; }; }

void as_parameters() {
  Lazy job = [](int low, int high) -> Lazy { std::printf("%d\n", high - low); co_return; }(1, 9);
  job.finish();
}

void plain_lambda() {
  auto make = [] { int n = 1; return [&n] { return n; }; };
  std::printf("%d\n", make()());
}

int main() {
  switch (scenario) {
    case 1: temporary_closure(); break;  // stops: capture `high` after its closure has died
    case 2: by_reference_in_temporary_closure(); break;  // stops: capture `total` after its closure has died
    case 3: closure_in_function(); break;  // stops: capture `id` after its closure has died
    case 4: { Counter c; Lazy job = c.bump(); job.finish(); break; }  // stops: capture `this` after its closure
    case 5: { auto f = by_reference(); f().finish(); break; }  // stops: captures `limit` by reference
    case 6: { auto f = Counter().bumper(); f().finish(); break; }  // stops: captures `this`, and the temporary
    case 7: plain_lambda(); break;  // stops: this reads the local variable `n` after it has died
    case 8: as_parameters(); break;  // clean
    case 9: { auto f = by_value(); f().finish(); break; }  // clean
    case 10: { auto f = Counter().copying_bumper(); f().finish(); break; }  // clean
  }
}
