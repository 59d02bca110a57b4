// Each coroutine has slots of one or two kinds. `reasons.frames` has what the command says of them.
#include "task.h"

struct Point { int x, y; };
struct Box { Point corner; char tag; };

Pause after(const Guard&) { return {}; }

Task parameters(int count, const Point& origin, Guard guard, int unused) {
  co_await Pause{};
  std::printf("%d %d\n", count, origin.x);
}

Task scopes(int n) {
  for (int i = 0; i < n; i++) co_yield i;
  for (int i = n; i > 0; i--) {
    Guard guard(i);
    co_await Pause{};
  }
  {
    char line[16];
    std::snprintf(line, sizeof line, "%d", n);
    std::puts(line);
  }
  co_await after(Guard(7));
}

Task values(int n) {
  const int limit = 4;
  int copy = n;
  int twice = n * 2;
  int seven = 7;
  int fresh = 0;
  int never = 1;
  Box box{{n, n + 1}, 'b'};
  fresh = n * 3 + co_await Pause{};
  std::printf("%d %d %d %d %d %d\n", limit, copy, twice, seven, fresh, box.corner.y);
}

Eager eager(int early, int late) {
  std::printf("%d\n", early);
  int index = late + 1;
  co_await Pause{};
  std::printf("%d %d\n", late, index);
}

Task objects() {
  Pause pause;
  Guard pair[2] = {1, 2};
  int x = 5;
  int* p = &x;
  co_await pause;
  std::printf("%d\n", *p);
}

struct Counter {
  int total = 0;
  Task add() {
    co_await Pause{};
    total += 1;
  }
};

#include <initializer_list>

struct Bag { Bag(std::initializer_list<int>) {} };

Task expressions(bool flag) {
  int row[4] = {1, 2};
  int sum = co_await Pause{} + /* not this co_await */ co_await Pause{};
  if (flag && co_await after(Guard(1))) sum++;
  for (int k : {1, 2}) co_yield k;
  Bag bag{3, co_await Pause{}};
  for (int cell : row) sum += cell;
  std::printf("%d\n", sum);
}

struct Join : Pause {
  Task task;
  void await_resume() { task.finish(); }
};

Task caller() {
  Guard guard(3);
  Task child = objects();
  auto drive = [&] { child.finish(); };
  co_await Pause{};
  drive();
  co_await Join{{}, scopes(1)};
}

struct Pair {
  long first, second;
  Pair(long both) : first(both), second(both) {}
};

int number(const Guard&) { return 1; }
long sum_of(Pair pair) { return pair.first + pair.second; }

// Only one arm builds each temporary, and each is gone before the suspend.
Task arms(int n) {
  for (int i = 0; i < n; i++) {
    int chosen = i == 0 ? 0 : number(Guard(i));
    long sum = sum_of(i == 0 ? Pair(1) : Pair(2));
    co_await Pause{};
    std::printf("%d %ld\n", chosen, sum);
  }
}

int main() {
  Point origin{1, 2};
  parameters(1, origin, Guard(1), 0).finish();
  scopes(2).finish();
  values(5).finish();
  eager(1, 2).finish();
  objects().finish();
  expressions(true).finish();
  caller().finish();
  arms(3).finish();
  Counter counter;
  counter.add().finish();
}
