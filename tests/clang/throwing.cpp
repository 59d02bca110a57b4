#include <any>
#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

struct Mine : std::runtime_error {
  Mine(const std::string& text) : runtime_error(text) {}
  ~Mine() { std::puts("~Mine"); }
};

template <class Expected> void expect(const char* name, auto act) {
  try {
    act();
    std::printf("%s: nothing\n", name);
  } catch (const Expected&) {
    std::printf("%s: caught\n", name);
  }
}

int main() {
  expect<int>("int", [] { throw 1; });
  expect<std::exception>("derived", [] { throw Mine("mine"); });
  expect<std::out_of_range>("at", [] { (void)std::vector<int>().at(1); });
  expect<std::out_of_range>("substr", [] { (void)std::string().substr(1); });
  expect<std::invalid_argument>("stoi", [] { (void)std::stoi("x"); });
  expect<std::bad_optional_access>("optional", [] { (void)std::optional<int>().value(); });
  expect<std::bad_variant_access>("variant", [] { (void)std::get<1>(std::variant<int, char>()); });
  expect<std::bad_any_cast>("any", [] { (void)std::any_cast<int>(std::any('c')); });
  expect<std::bad_function_call>("function", [] { std::function<void()>()(); });
  expect<std::bad_weak_ptr>("weak", [] { std::shared_ptr<int>{std::weak_ptr<int>()}; });

  std::exception_ptr kept = std::make_exception_ptr(std::logic_error(std::string("kept")));
  try {
    try {
      std::rethrow_exception(kept);
    } catch (...) {
      std::throw_with_nested(std::runtime_error("outer"));
    }
  } catch (const std::exception& outer) {
    std::puts(outer.what());
    expect<std::logic_error>("nested", [&] { std::rethrow_if_nested(outer); });
  }
  std::unique_ptr<std::exception> owned = std::make_unique<std::range_error>("owned");
  std::puts(owned->what());
}
