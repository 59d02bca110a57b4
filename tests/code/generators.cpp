// view: count
// view: count after input
// view: count -O2
// view: until_negative
// view: grid
// view: letters
// view: traffic_light
// view: each_word
#include <coroutine>
#include <cstdio>
#include <string>
#include <vector>

template <class T> struct Generator {
  struct promise_type {
    T value;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(T yielded) noexcept {
      value = yielded;
      return {};
    }
    void return_void() noexcept {}
    void unhandled_exception() noexcept {}
  };
  std::coroutine_handle<promise_type> handle;
  ~Generator() { handle.destroy(); }
  bool next() {
    handle.resume();
    return !handle.done();
  }
  T& value() { return handle.promise().value; }
};

Generator<int> count(int first, int last) {
  for (int n = first; n < last; n++)
    co_yield n;
}

Generator<int> until_negative(const std::vector<int>& numbers) {
  for (int number : numbers) {
    if (number < 0)
      break;
    if (number % 2 == 1)
      continue;
    co_yield number;
  }
}

struct Point {
  int x, y;
};

Generator<Point> grid(unsigned width, unsigned height) {
  for (unsigned y = 0; y < height; ++y)
    for (unsigned x = 0; x < width; ++x)
      co_yield Point{int(x), int(y)};
}

Generator<char> letters(const char* text) {
  do {
    if (*text != ' ' && *text != '\n')
      co_yield *text;
  } while (*++text);
}

enum class Colour { red, green, amber };

Generator<Colour> traffic_light(int rounds) {
  Colour colour = Colour::red;
  while (rounds > 0) {
    co_yield colour;
    switch (colour) {
    case Colour::red:
      colour = Colour::green;
      break;
    case Colour::green:
      colour = Colour::amber;
      break;
    case Colour::amber:
      colour = Colour::red;
      rounds--;
    }
  }
}

Generator<const char*> each_word(std::string text) {
  std::string word;
  for (std::size_t i = 0; i <= text.size(); i++) {
    if (i < text.size() && text[i] != ' ') {
      word += text[i];
    } else {
      co_yield word.c_str();
      word.clear();
    }
  }
}

int main() {
  for (auto numbers = count(1, 3); numbers.next();)
    std::printf("%d\n", numbers.value());
  std::vector<int> given{2, 3, 4, -1, 6};
  for (auto numbers = until_negative(given); numbers.next();)
    std::printf("%d\n", numbers.value());
  for (auto points = grid(2, 1); points.next();)
    std::printf("%d %d\n", points.value().x, points.value().y);
  for (auto text = letters("a b"); text.next();)
    std::printf("%c\n", text.value());
  for (auto colours = traffic_light(1); colours.next();)
    std::printf("%d\n", int(colours.value()));
  for (auto words = each_word("to be"); words.next();)
    std::printf("%s\n", words.value());
}
