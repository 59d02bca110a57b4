// A comment that begins with `=` lists the temporaries and awaiters of the next line, each with its type.
#include <coroutine>
#include <initializer_list>

struct Text {
  Text(const char*) {}
  Text(Text&&) {}
  Text(const Text&) {}
  ~Text() {}
  int size() const { return 1; }
  Text upper() const { return *this; }
  char* data;
};
Text operator+(const Text& left, const Text&) { return left; }
Text operator*(const Text& left, int) { return left; }
Text operator-(const Text& text) { return text; }
Text operator""_t(const char* text, decltype(sizeof 0)) { return text; }
using Alias = Text;
struct Point { int x, y; };
struct Triple { int a, b, c; };
struct Line { Point from; };
struct Tick {
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<>) {}
  int await_resume() { return ticks; }
  int ticks;
};
struct Later { Tick operator co_await() { return {}; } ~Later() {} };
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(const long&) { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
Tick tick(int) { return {}; }
std::suspend_always pause() { return {}; }
Later fetch(Text) { return {}; }
template <class T, int N> T make(int) { return {}; }
template <class... T> int use(const T&...) { return 0; }
int show(const Text&) { return 0; }
int move_to(const Point&) { return 0; }
int sum(std::initializer_list<int>) { return 0; }
Point origin() { return {}; }
struct Shop {
  Text name() const { return "shop"; }
  Shop& next() { return *this; }
  Text operator[](int) { return "item"; }
  Text operator()(int) { return "call"; }
  operator Text() const { return "text"; }
  virtual Text label() { return "label"; }
  Text owner = "owner";
};
#define FETCH(key) fetch(key)

Task awaits(Text user, int n) {
  char buf[8] = "";
  //= awaiter tick(n + 1): Tick
  co_await tick(n + 1);
  //= awaiter pause(): std::suspend_always
  co_await pause();
  //= awaiter std::suspend_always{}: std::suspend_always
  co_await std::suspend_always{};
  //= awaiter co_await fetch(buf): Tick | fetch(buf): Later | Text(buf): Text
  n = n * 2 + co_await fetch(buf);
  //= awaiter co_await fetch(user): Tick | fetch(user): Later | Text(user): Text
  co_await fetch(user);
  //= awaiter tick(co_await Tick{1}): Tick | awaiter Tick{1}: Tick
  co_await tick(co_await Tick{1});
  //= awaiter co_yield n: std::suspend_always | long(n): long
  co_yield n;
  //= awaiter co_yield 2L * n + 1: std::suspend_always | 2L * n + 1: long
  co_yield 2L * n + 1;
  //= awaiter co_await FETCH("k"): Tick | fetch(…): Later | Text("k"): Text
  co_await FETCH("k");
  Tick named{2};
  co_await named;
}

void operators(Text a, Text b, int n) {
  //= a + b * 2: Text | b * 2: Text
  show(a + b * 2);
  //= a * (n + 1) + b + a: Text | a * (n + 1) + b: Text | a * (n + 1): Text
  show(a * (n + 1) + b + a);
  //= -a + -b: Text | -a: Text | -b: Text
  show(-a + -b);
  //= a + "),(": Text | Text("),("): Text
  show(a /* ) */ + "),(");
  //= a * (int)1.5: Text
  if (n < 2 && n > (0)) show(a * (int)1.5);
  //= R"x(")x"_t: Text
  show(R"x(")x"_t);
  //= (a + b).upper(): Text | a + b: Text
  if (n) (a + b).upper();
}

void members(Shop& shop, Shop* other) {
  //= shop.next().name().upper(): Text | shop.next().name(): Text
  show(shop.next().name().upper());
  //= other->next()[1]: Text | shop(2): Text
  use(other->next()[1], shop(2));
  //= Text(shop): Text
  show(shop);
  //= other->label(): Text
  show(other->label());
  //= fetch(shop.owner): Later | Text(shop.owner): Text
  fetch(shop.owner);
}

void objects(int n) {
  //= Text(…): Text | Text{"b"}: Text
  use(Alias("a"), Text{"b"});
  //= make<Triple, (1 > 0)>(n): Triple
  use(make<Triple, (1 > 0)>(n));
  //= Point{n, 2}: Point
  move_to({n, 2});
  //= Line{origin()}: Line
  use(Line{origin()});
  //= std::initializer_list<int>{n, 2}: std::initializer_list<int> | {n, 2}: int[2]
  sum({n, 2});
  //= [&n](int k) { return n + k; }: (lambda on line 125)
  use([&n](int k) { return n + k; });
  //= n > 0 ? origin() : make<Point, 0>(n): Point
  move_to(n > 0 ? origin() : make<Point, 0>(n));
  //= make<Point, 1>(n + 2): Point
  move_to(make<Point, 1>(
      n + // a comment
      2));
  //= make<Point, 2>(use(…)): Point | ?: int | 1000000000: int | 2000000000: int | 1500000000: int | 1200000000: int
  move_to(make<Point, 2>(use(+n, 1000000000, 2000000000, 1500000000, 1200000000)));
}

struct Label { Label(int, const Text& = "none") {} };
int stick(const Label&) { return 0; }
Text motto = "motto";

void unwritten(int n) {
  //= Label(3): Label | Text(…): Text
  stick(3);
  //= fetch(motto): Later | Text(motto): Text
  fetch(motto);
  //= n ? 1 : 2: int | [n]() -> int { return n; }: (lambda on line 146)
  use(n ? 1 : 2, [n]() -> int { return n; });
}
