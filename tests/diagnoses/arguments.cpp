// References, views and `this` that outlive what they refer to.
#include <memory>
#include <span>
#include <string>
#include <string_view>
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

Lazy greet(const std::string& name) { std::puts(name.c_str()); co_return; }
Lazy twice(int times, const int& n) { co_yield n * times; }
Lazy spell(std::string_view text) { for (char c : text) co_yield c; }
Lazy sum(std::span<const int> numbers) { for (int n : numbers) co_yield n; }
Lazy walk(std::vector<int>::iterator at) { co_yield *at; }
Lazy show(const char* text) { std::puts(text); co_return; }
Lazy outer(const std::string& key) { Lazy inner = greet(key); inner.finish(); co_return; }

Lazy spell_own(std::string text) { for (char c : text) co_yield c; }
Lazy sum_own(std::vector<int> numbers) { for (int n : numbers) co_yield n; }

Lazy from_local() {
  std::vector<int> primes{2, 3, 5};
  return sum(primes);
}

Lazy from_buffer() {
  char line[8] = "hello";
  return show(line);
}

void grown() {
  std::vector<int> v{1};
  Lazy job = walk(v.begin());
  v.push_back(2);
  job.finish();
}

struct Session {
  int port = 80, sent = 0;
  Lazy run() { co_yield ++sent; }
  static Lazy run_own(Session self) { co_yield ++self.sent; }
};

Lazy from_owner() {
  auto session = std::make_unique<Session>();
  return session->run();
}

// The parameter is sound here. It is the coroutine's own view that dangles.
Lazy own_view(const int& n) {
  std::string_view view = std::string("long enough to be kept on the heap");
  co_yield view[n];
}

struct Eager : std::suspend_always {
  int calls = 0;
  void await_suspend(std::coroutine_handle<> h) { h.resume(); calls++; }
};
Lazy resumes_itself() { co_await Eager{}; }

Lazy consumes(int* n) { delete n; co_yield *n; }

struct Options { const int& limit; };
Lazy up_to(Options options) { co_yield options.limit; }
Lazy from_options() { int limit = 3; return up_to({limit}); }

void closed() {
  auto session = std::make_unique<Session>();
  Lazy job = session->run();
  session.reset();
  job.finish();
}

int main() {
  int zero = 0;
  switch (scenario) {
    case 1: { Lazy job = greet("Ann"); job.finish(); break; }  // stops: reference parameter `name` after the temporary
    case 2: { Lazy job = twice(2, zero + 1); job.finish(); break; }  // stops: reference parameter `n` after
    case 3: { Lazy job = spell(std::string("abc")); job.finish(); break; }  // stops: parameter `text` after the temporary
    case 4: from_local().finish(); break;  // stops: parameter `numbers` after the local variable `primes` has died
    case 5: from_buffer().finish(); break;  // stops: pointer parameter `text` after the local variable `line`
    case 6: grown(); break;  // stops: parameter `at` after the memory that it refers to has been freed
    case 7: { Lazy job = outer("k"); job.finish(); break; }  // stops: `outer` uses its reference parameter `key`
    case 8: { Lazy job = Session().run(); job.finish(); break; }  // stops: `this->sent` after the temporary
    case 9: from_owner().finish(); break;  // stops: `this->sent` after the local variable `session` has died
    case 10: own_view(zero).finish(); break;  // stops: the memory of the temporary
    case 11: resumes_itself().finish(); break;  // stops: uses its awaiter after the coroutine has gone on
    case 12: { Lazy job = spell_own(std::string("abc")); job.finish(); break; }  // clean
    case 13: { Lazy job = sum_own({2, 3, 5}); job.finish(); break; }  // clean
    case 14: { Lazy job = Session::run_own(Session()); job.finish(); break; }  // clean
    case 15: { std::string kept = "Ann"; Lazy job = greet(kept); job.finish(); break; }  // clean
    case 16: greet("alive until the semicolon").finish(); break;  // clean
    case 17: consumes(new int).finish(); break;  // stops: this reads memory from the heap after it was freed
    case 18: from_options().finish(); break;  // stops: parameter `options` after the local variable `limit`
    case 19: closed(); break;  // stops: `this->sent` after its object has been freed
  }
}
