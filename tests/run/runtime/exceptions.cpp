// Which handler catches what, how long an exception lives, and dynamic_cast.
#include <any>
#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <variant>
#include <vector>

struct Base { int id = 1; virtual ~Base() = default; };
struct Left : virtual Base { int left = 2; };
struct Right : virtual Base { int right = 3; };
struct Diamond : Left, Right {};
struct Hidden : private Base {};
struct Tagged : Right, std::runtime_error { using runtime_error::runtime_error; };

struct Noisy {
  ~Noisy() { std::printf("~Noisy, %d in flight\n", std::uncaught_exceptions()); }
};

void report(const std::function<void()> &action) {
  try {
    action();
  } catch (const std::logic_error &error) {
    std::printf("logic_error: %s\n", error.what());
  } catch (const std::exception &error) {
    std::printf("exception: %s\n", error.what());
    report([&] { std::rethrow_if_nested(error); });
  } catch (const Right &right) {
    std::printf("Right: %d %d\n", right.id, right.right);
  } catch (const Base *base) {
    std::printf("Base *: %d\n", base ? base->id : 0);
  } catch (const char *text) {
    std::printf("text: %s\n", text);
  } catch (std::string text) {
    std::printf("string: %s\n", text.c_str());
  } catch (double number) {
    std::printf("double: %g\n", number);
  } catch (...) {
    std::puts("something else");
  }
}

int once(bool fail) {
  static int value = fail ? throw 0.5 : 7;
  return value;
}

int main() {
  static Diamond diamond;
  report([] { throw Diamond(); });
  report([] { throw &diamond; });
  report([] { throw nullptr; });
  report([] { static Hidden hidden; throw &hidden; });
  report([] { throw Tagged("second base"); });
  report([] { throw "literal"; });
  report([] { throw std::string("a string too long to be short"); });
  report([] { Noisy local; once(true); });
  report([] { std::printf("%d\n", once(false)); });
  report([] { (void)std::vector<int>(2).at(5); });
  report([] { (void)std::stoi("none"); });
  report([] { (void)std::stoi("99999999999999999999"); });
  report([] { std::function<void()>()(); });
  report([] { (void)std::optional<int>().value(); });
  report([] { (void)std::get<1>(std::variant<int, char>()); });
  report([] { (void)std::any_cast<int>(std::any('c')); });
  report([] { std::shared_ptr<int> strong{std::weak_ptr<int>()}; });
  report([] { Left left; (void)dynamic_cast<Right &>(static_cast<Base &>(left)); });
  report([] { try { throw std::range_error("inner"); } catch (...) { std::throw_with_nested(std::overflow_error("outer")); } });

  std::exception_ptr kept;
  try {
    try { throw Noisy(); } catch (...) {
      try { throw; } catch (Noisy &) { kept = std::current_exception(); }
      throw;
    }
  } catch (Noisy &) { std::puts("caught again"); }
  for (int i = 0; i < 2; i++) report([&] { std::rethrow_exception(kept); });
  kept = std::make_exception_ptr(std::domain_error("made"));
  report([&] { std::rethrow_exception(kept); });

  Left *left = &diamond;
  Base *base = left;
  std::printf("%d %d %d %s\n", dynamic_cast<Right *>(left)->right, dynamic_cast<Diamond *>(base) == &diamond,
              dynamic_cast<Tagged *>(base) == nullptr, typeid(*base).name());
}
