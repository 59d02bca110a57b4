// The first word of each coroutine's name is the cure that it must be offered: braces, a plain function, or none.
// Each `function_…` has a twin `none_once_moved_…`, in which the advice was followed.
#include "task.h"
#include <cstring>

const char* remembered;
void remember(const char* text) { remembered = text; }
void fill(int* numbers, int count) {
  for (int i = 0; i < count; i++) numbers[i] = i * i;
}
char* same(char* text) { return text; }

Task braces_around_a_buffer(int id) {
  char line[64];  // A comment with a } and the word line.
  std::snprintf(line, sizeof line, "id; %d }", id);
  std::puts(line);
  co_await Pause{};
  std::puts("no line here");
}

Task braces_with_other_locals(int id) {
  co_await Pause{};
  int total = 0;
  alignas(16) char text[40];
  int length = std::snprintf(text, sizeof text, "%d", id);
  char* end = same(text) + length;
  if (length > 0) {
    total += end[-1];
  } else {
    total = -1;
  }
  std::printf("%d\n", length);
  co_await Pause{};
  std::printf("%d\n", total);
}

Task braces_around_two_buffers(int id) {
  char digits[32], line[32];
  std::snprintf(digits, sizeof digits, "%d", id);
  std::snprintf(line, sizeof line, "#%.9s", digits);
  std::puts(line);
  co_await Pause{};
}

Task braces_in_a_branch(int id) {
  if (id > 0) {
    char name[33];
    std::snprintf(name, sizeof name, "n%d", id);
    do std::puts(name); while (false);
    co_yield 1;
  }
}

Task function_since_a_result_is_used_later(int id) {
  char line[48];
  int length = std::snprintf(line, sizeof line, "%d", id);
  co_await Pause{};
  std::printf("%d\n", length);
}

Task function_since_a_guard_would_end_sooner(int id) {
  char line[48];
  Guard guard(id);
  std::snprintf(line, sizeof line, "%d", id);
  co_await Pause{};
  std::puts("still locked");
}

Task function_since_a_binding_is_used_later(int id) {
  struct Pair { int first, second; };
  char line[48];
  auto [first, second] = Pair{id, 2};
  std::snprintf(line, sizeof line, "%d", first);
  co_await Pause{};
  std::printf("%d\n", second);
}

Task function_since_it_is_in_a_loop(int rounds) {
  for (int i = 0; i < rounds; i++) {
    char line[48];
    std::snprintf(line, sizeof line, "%d", i);
    co_await Pause{};
  }
}

[[gnu::noinline]] int format(int id) {
  char line[48];
  return std::snprintf(line, sizeof line, "%d", id);
}

Task none_once_moved_since_a_result_is_used_later(int id) {
  int length = format(id);
  co_await Pause{};
  std::printf("%d\n", length);
}

Task none_once_moved_since_a_guard_would_end_sooner(int id) {
  Guard guard(id);
  format(id);
  co_await Pause{};
  std::puts("still locked");
}

Task none_once_moved_since_a_binding_is_used_later(int id) {
  struct Pair { int first, second; };
  auto [first, second] = Pair{id, 2};
  format(first);
  co_await Pause{};
  std::printf("%d\n", second);
}

Task none_once_moved_since_it_is_in_a_loop(int rounds) {
  for (int i = 0; i < rounds; i++) {
    format(i);
    co_await Pause{};
  }
}

Task none_since_a_loop_reads_it_later() {
  int parts[8] = {};
  for (int i = 0; i < 8; i++) parts[i] = co_await Pause{};
  for (int part : parts) std::printf("%d\n", part);
}

Task none_since_a_lambda_captures_it_later() {
  int squares[20];
  fill(squares, 20);
  co_await Pause{};
  [&] { std::printf("%d\n", squares[3]); }();
}

Task none_since_it_is_written_later(int id) {
  char line[48];
  std::snprintf(line, sizeof line, "%d", id);
  co_await Pause{};
  line[0] = 0;
}

Task none_since_a_pointer_is_used_later(int id) {
  char line[48];
  std::snprintf(line, sizeof line, "%d", id);
  const char* rest = std::strchr(same(line), '\0') - 1;
  co_await Pause{};
  std::puts(rest);
}

Task none_since_a_callee_keeps_it(int id) {
  char line[48];
  std::snprintf(line, sizeof line, "%d", id);
  remember(line);
  co_await Pause{};
  std::puts(remembered);
}

Task none_since_it_has_a_destructor(int id) {
  Guard guard(id);
  co_await Pause{};
  std::puts("still locked");
}

Task none_since_it_is_read_later() {
  int squares[20];
  fill(squares, 20);
  co_await Pause{};
  std::printf("%d\n", squares[3]);
}

int main() {
  braces_around_a_buffer(1).finish();
  braces_with_other_locals(2).finish();
  braces_around_two_buffers(2).finish();
  braces_in_a_branch(3).finish();
  function_since_a_result_is_used_later(4).finish();
  function_since_a_guard_would_end_sooner(5).finish();
  function_since_a_binding_is_used_later(9).finish();
  function_since_it_is_in_a_loop(2).finish();
  none_since_a_pointer_is_used_later(6).finish();
  none_since_a_callee_keeps_it(7).finish();
  none_since_it_has_a_destructor(8).finish();
  none_since_it_is_read_later().finish();
}
