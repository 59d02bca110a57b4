#include <chrono>
#include <format>
#include <iostream>
#include <map>
#include <print>
#include <vector>

struct Point {
  int x, y;
};

template <> struct std::formatter<Point> : std::formatter<int> {
  auto format(const Point& point, std::format_context& context) const {
    context.advance_to(std::formatter<int>::format(point.x, context));
    return std::format_to(context.out(), "/{}", point.y);
  }
};

int main() {
  std::println("{:03} {:{}.{}f} {:a} {:?}", Point{1, 2}, 3.14159, 7, 2, 1.5, "a\n");
  std::println("{} {}", std::vector{1, 2}, std::map<int, char>{{1, 'a'}});
  std::println(std::cout, "[{:^6}] {:%F} {}", "日本", std::chrono::year(2024) / 2 / 29, std::chrono::milliseconds(5));
  try {
    int one = 1;
    std::println("{}", std::vformat("{:s}", std::make_format_args(one)));
  } catch (const std::format_error&) {
    std::println("format_error");
  }
}
