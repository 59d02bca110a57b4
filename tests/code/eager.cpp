// view: choose after input
// view: choose
// view: mixed after input
// view: classes after input
#include <coroutine>
#include <cstdio>

struct Job {
  struct promise_type {
    Job get_return_object() noexcept { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() noexcept {}
    void unhandled_exception() { throw; }
  };
};

struct Maybe {
  bool await_ready() noexcept { return false; }
  bool await_suspend(std::coroutine_handle<>) noexcept { return false; }
  int await_resume() noexcept { return 1; }
};

struct Id { int number; };
struct Range { long first, last; };
struct Flags { unsigned low : 3, high : 5; };

struct Row {
  int cells[2];
  int& operator[](int index) noexcept { return cells[index]; }
};

struct Name {
  int letter;
  void operator=(const Name& other) noexcept { letter = other.letter; }
  const Name& self() const noexcept { return *this; }
};

Range limits;

namespace diary {
void note(int n) { std::printf("%d\n", n); }
void note(Id id) { std::printf("id %d\n", id.number); }
}

// The parameters keep their names, and nothing is assigned to `v`.
Job choose(int v, int x2) {
  Flags flags{};
  co_await Maybe{};
  flags.low += 1;
  diary::note(v > 1 && co_await Maybe{} ? v : x2);
}

void mixed(Range range, Row& row, Name& name, double x, int wide) {
  int* first = &row[0];
  name = name.self();
  int primes[3] = {2, 3, 5};
  unsigned char level = 200;
  limits.last = range.last + primes[*first] + level + (unsigned char)wide;
  diary::note(Id{2});
  std::printf("%g\n", x * 2 - x / 4);
}

struct Counter {
  int count;
  void add() noexcept { count++; }
};
struct Both : Id, Counter {};

struct Owner {
  Range* range;
  Range* operator->() noexcept { return range; }
};

template <int N> int times(int n) noexcept { return N * n; }
template <class T> T zero() noexcept { return T(); }

Both* classes(Both* both, Owner owner) {
  both->add();
  Counter* counter = both;
  owner->last = times<3>(zero<int>());
  return static_cast<Both*>(counter);
}

int main() {
  Both both{};
  classes(&both, {&limits});
  Row row{};
  Name name{};
  choose(2, 3);
  mixed({1, 2}, row, name, 1.0, 300);
}
