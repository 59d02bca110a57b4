// Ways in which coroutines wait. Wherever the program prints, the test lists who awaits whom.
#include <coroutine>
#include <cstdio>
using Next = std::coroutine_handle<>;

struct Queue : std::suspend_always {
  Next handles[8];
  int first = 0, last = 0;
  void await_suspend(Next handle) { handles[last++ % 8] = handle; }
  void run() { while (first < last) handles[first++ % 8].resume(); }
} queue;

struct Park : std::suspend_always {
  Queue* queue;
  void await_suspend(Next handle) { queue->await_suspend(handle); }
};

struct Counter { int left; Next parent; };

template <class Start> struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Wake : std::suspend_always {
    Next await_suspend(Handle done) noexcept {
      Counter* counter = done.promise().counter;
      return counter && --counter->left == 0 ? counter->parent : done.promise().caller;
    }
  };
  struct promise_type {
    Next caller = std::noop_coroutine();
    Counter* counter = nullptr;
    Queue* scheduler = &queue;
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    Start initial_suspend() { return {}; }
    Wake final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  Handle handle;
  ~Task() { handle.destroy(); }
  bool await_ready() { return handle.done(); }
  Next await_suspend(Next caller) {
    handle.promise().caller = caller;
    return Start().await_ready() ? std::noop_coroutine() : Next(handle);
  }
  void await_resume() {}
};
using Lazy = Task<std::suspend_always>;
using Eager = Task<std::suspend_never>;

Lazy leaf() { co_await Park{{}, &queue}; }
Lazy middle() { co_await leaf(); }
Lazy top() { Lazy child = middle(); co_await child; }
Eager early() { co_await queue; }
Eager joins() { Eager first = early(), second = early(); co_await second; }

struct All : std::suspend_always {
  Lazy* tasks;
  Counter counter;
  void await_suspend(Next parent) {
    counter = {2, parent};
    for (int i = 0; i < 2; i++) tasks[i].handle.promise().counter = &counter, tasks[i].handle.resume();
  }
};
Lazy both() { Lazy tasks[] = {leaf(), middle()}; co_await All{{}, tasks}; }

struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
Detached helper(Counter& counter) { co_await leaf(); if (--counter.left == 0) counter.parent.resume(); }
struct Helped : std::suspend_always {
  Counter counter;
  void await_suspend(Next parent) { counter = {2, parent}; helper(counter); helper(counter); }
};
Detached fans_out() { co_await Helped{}; }

struct Future {
  struct State { Next waiter; };
  struct promise_type : Detached::promise_type {
    State* state = new State;
    Future get_return_object() { return {state}; }
    void return_void() { state->waiter.resume(); delete state; }
  };
  State* state;
  bool await_ready() { return false; }
  void await_suspend(Next waiter) { state->waiter = waiter; }
  void await_resume() {}
};
Future produces() { co_await queue; }
Detached consumes() { co_await produces(); }

// Each waiter's awaiter points to the one before.
struct Event { struct Waiter* last = nullptr; };
struct Waiter : std::suspend_always {
  Event& event;
  Waiter* before;
  Next handle;
  void await_suspend(Next own) { handle = own, before = event.last, event.last = this; }
};
Eager listens(Event& event) { co_await Waiter{{}, event}; }

struct Generator {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Nest : std::suspend_always {
    Handle inner;
    Next await_suspend(Handle outer) {
      inner.promise().parent = outer, inner.promise().root = outer.promise().root;
      return outer.promise().root->leaf = inner;
    }
  };
  struct Offer : std::suspend_always { promise_type* root; };
  struct promise_type : Lazy::promise_type {
    promise_type* root = this;
    Handle parent, leaf;
    Generator get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    Offer yield_value(int) { return {{}, root}; }
    Nest yield_value(const Generator& inner) { return {{}, inner.handle}; }
  };
  Handle handle;
  ~Generator() { handle.destroy(); }
};
Generator down(int n) { if (n > 0) co_yield down(n - 1); else co_yield 0; }

void look(const char* title) { puts(title); queue.run(); }

int main() {
  { Lazy task = top(), other = leaf(), idle = leaf(); task.handle.resume(); other.handle.resume(); look("lazy"); }
  { Eager task = joins(); look("eager"); }
  { Lazy task = both(); task.handle.resume(); look("when_all"); }
  { fans_out(); look("when_all with helpers"); }
  { consumes(); look("future"); }
  { Event event; Eager first = listens(event), second = listens(event); look("event"); }
  { Generator generator = down(2); generator.handle.resume(); look("nested generators"); }
}
