// A comment that begins with `=` lists the variables of the next line, each with its type.
#include <coroutine>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace app {
template <class T = void> struct task {
  struct promise_type {
    task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always await_transform(std::pair<int, int>) { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
}
struct Point { int x, y; };
using Count = unsigned long;
enum class Colour { red };
template <class T, int N = 2> struct Box { T items[N]; };

//= parameter key: std::string | copy key: std::string | parameter n: int | copy n: int | awaiter initial_suspend(): std::suspend_never | awaiter final_suspend(): std::suspend_always
app::task<int> fetch(std::string key, int n) {
  //= local at: Point | local [x, y]: Point | local x: int | local y: int
  Point at{}; auto [x, y] = at;
  //= awaiter co_await std::pair<int, int>(x, y): std::suspend_always | std::pair<int, int>(x, y): std::pair<int, int>
  co_await std::pair<int, int>(x, y);
}

void declarators(int (*function)(int)) {
  //= local buf: char[64] | local grid: const int[2][3] | local row: const int (&)[3]
  char buf[64]; const int grid[2][3] = {}; auto& row = grid[0];
  //= local pointer: int (*)(int) | local table: int (*[2])(int) | local member: int Point::*
  auto pointer = function; int (*table[2])(int); auto member = &Point::x;
  //= local words: const char* const* | local count: Count | local colour: Colour
  const char* const* words; Count count; Colour colour;
  //= local small: Box<char> | local large: Box<Box<int>, 8> | local closure: (lambda on line 41)
  Box<char> small; Box<Box<int>, 8> large; auto closure = [&buf, count] {};
}

void library(std::vector<std::string>& names) {
  //= local first: const std::string& | local moved: std::string&&
  const auto& first = names.front(); auto&& moved = std::move(names[0]);
  //= local position: std::vector<std::string>::iterator
  auto position = names.begin();
  //= local handle: std::coroutine_handle<> | local own: std::coroutine_handle<app::task<int>::promise_type>
  std::coroutine_handle<> handle; std::coroutine_handle<app::task<int>::promise_type> own;
  //= local owner: std::unique_ptr<int[]> | local odd: std::pair<int, std::allocator<int>>
  std::unique_ptr<int[]> owner; std::pair<int, std::allocator<int>> odd;
}
