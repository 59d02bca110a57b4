#include <format>
#include <print>
#include <string>

int main() {
  std::println("{} {} {} {} {} {}", 1, -2LL, 'c', true, "text", std::string("string"));
  std::println("[{:5}] [{:<5}] [{:*^7}] [{:5}] [{:>5}] [{:.2}]", 1, 2, 3, "a", "b", "long");
  std::println("{:x} {:#X} {:#010b} {:+} {:05} {:o} {:d} {:c}", 255, 255, 5, 0, -42, 8, 'a', 98);
  std::println("{} {} {} {} {} {} {}", 0.1, 0.1f, 100.0, 1e20, 1e-5, -0.0, 1.0 / 3);
  std::println("{:.2f} {:8.3f} {:e} {:.3} {:08.2f}", 3.14159, -2.5, 1234.5, 1234.5, -1.5);
  std::println("{:#o} {:#.0f} {:06} [{:4}] {:.2} {:d}", 0, 1.0, __builtin_inf(), "é", "ééé", '\xe9');
  std::println("{} {}", std::format("{:0120}", 1).find('1'), std::format("{:.300f}", 0.5).size());
  std::print("{1} {0} {{}} ", "a", "b");
  std::println(stdout, "{}", std::format("{}-{}", 4, 2));
  std::println();
  std::println("done");
}
