// The parts of the library that are compiled rather than in its headers.
#include <any>
#include <charconv>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <memory_resource>
#include <regex>
#include <sstream>
#include <system_error>
#include <vector>

// The library's own allocations come here too.
static int allocations;
void* operator new(std::size_t size) { return allocations++, std::malloc(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

struct Shouting : std::streambuf {
  int overflow(int c) override { return std::putchar(std::toupper(c)); }
};

struct Thousands : std::numpunct<char> {
  char do_thousands_sep() const override { return '\''; }
  std::string do_grouping() const override { return "\3"; }
};

template <class Error> void throws(auto attempt) {
  try {
    attempt();
  } catch (const Error&) {
    std::cout << "thrown\n";
  }
}

int main() {
  std::smatch match;
  std::string date = "due 2024-02-29";
  std::regex_search(date, match, std::regex(R"((\d+)-(\d+)-(\d+))"));
  std::cout << match[2] << ' ' << std::regex_replace(date, std::regex("[0-9]+"), "<$&>") << '\n';

  std::error_code code = std::make_error_code(std::errc::timed_out);
  std::cout << code << ' ' << code.message() << ' ' << std::system_error(code, "fetch").what() << '\n';

  char room[256];
  std::pmr::monotonic_buffer_resource arena(room, sizeof room, std::pmr::null_memory_resource());
  std::pmr::vector<int> numbers({1, 2, 3}, &arena);
  throws<std::bad_alloc>([&] { numbers.resize(1000); });
  throws<std::out_of_range>([] { return std::stoi("99999999999"); });
  throws<std::invalid_argument>([] { return std::stod("x"); });
  throws<std::regex_error>([] { std::regex("("); });
  throws<std::bad_cast>([] { return std::any_cast<int>(std::any(1.5)); });
  throws<std::bad_function_call>([] { std::function<void()>()(); });
  throws<std::ios::failure>([] { std::istream(nullptr).exceptions(std::ios::badbit); });

  std::istringstream in("12 0x1f 2.5e3 rest");
  int small, hexadecimal;
  double large;
  in >> small >> std::hex >> hexadecimal >> large;
  std::cout << small + hexadecimal << ' ' << large << ' ' << in.rdbuf() << '\n';

  Shouting shouting;
  std::ostream loud(&shouting);
  loud.imbue(std::locale(loud.getloc(), new Thousands));
  loud << "sum " << 1234567 << '\n';

  std::time_t leap_day = 1709164800;
  std::cout << std::put_time(std::gmtime(&leap_day), "%A %d %B %Y") << '\n';
  std::cout << std::complex(1.0, 2.0) / std::complex(3.0, 4.0) << ' ' << std::tgamma(5.0) << ' ' << std::sqrt(2.25L) << '\n';
  std::cout << std::filesystem::path("a/b/../c.txt").lexically_normal() << '\n';

  char word[8];
  std::cout << std::sscanf("7 up 1.5", "%d %7s %lf", &small, word, &large) << word << large << '\n';
  std::from_chars(date.data() + 4, date.data() + date.size(), small);
  std::cout << small << '\n';

  int before = allocations;
  std::runtime_error error("a message that the library keeps on the heap");
  std::cout << allocations - before << '\n';
}
