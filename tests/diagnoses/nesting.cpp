// Stacks that fill up, with and without coroutines.
#include <coroutine>

int scenario = 0;

struct Player {
  struct promise_type {
    Player get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> h;
};

std::coroutine_handle<> other;

struct Pass : std::suspend_always {
  void await_suspend(std::coroutine_handle<> me) { auto next = other; other = me; next.resume(); }
};
struct Transfer : std::suspend_always {
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> me) { auto next = other; other = me; return next; }
};

void post(std::coroutine_handle<> h) { h(); }
struct Inline : std::suspend_always {
  void await_suspend(std::coroutine_handle<> me) { post(me); }
};
struct Queued : std::suspend_always {
  void await_suspend(std::coroutine_handle<> me) { other = me; }
};

template <class Awaiter> Player play() { for (int i = 0; i < 45000; i++) co_await Awaiter{}; }

template <class Awaiter> void match() {
  Player ping = play<Awaiter>(), pong = play<Awaiter>();
  other = pong.h;
  ping.h.resume();
  ping.h.destroy();
  pong.h.destroy();
}

void loop() {
  other = play<Queued>().h;
  while (!other.done()) other.resume();
  other.destroy();
}

int endless(int n) { return n < 0 ? 0 : endless(n + 1) + 1; }
Player recurses() { endless(0); co_return; }

int main() {
  switch (scenario) {
    case 1: match<Pass>(); break;  // stops: resumes are nested
    case 2: play<Inline>().h.resume(); break;  // stops: resumes are nested
    case 3: recurses().h.resume(); break;  // stops: calls under way
    case 4: match<Transfer>(); break;  // clean
    case 5: loop(); break;  // clean
  }
}
