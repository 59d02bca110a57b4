// What `>>` and its kin take from a string stream, and the state that they leave. Only the page's streams can read.
#include "generate.h"
#include <sstream>
#include <stdexcept>
#include <string>

template <class T> void extract(std::stringstream &in) {
  T value = T(1);
  in >> value;
  if constexpr (std::is_floating_point_v<T>) printf(" %a", value);
  else printf(" %lld", (long long)value);
}

void step(std::stringstream &in) {
  std::string text = "old";
  switch (below(16)) {
  case 0: extract<short>(in); break;
  case 1: extract<int>(in); break;
  case 2: extract<unsigned>(in); break;
  case 3: extract<long long>(in); break;
  case 4: extract<unsigned long long>(in); break;
  case 5: extract<bool>(in); break;
  case 6: extract<unsigned char>(in); break;
  case 7: extract<float>(in); break;
  case 8: extract<double>(in); break;
  case 9: in >> text, printf(" `%s`", text.c_str()); break;
  case 10: getline(in, text, ','), printf(" `%s`", text.c_str()); break;
  case 11: printf(" %d", in.peek()); break;
  case 12: printf(" %d", in.get()); break;
  case 13: in << "7 "; break;
  case 14: in << one_of({std::hex, std::oct, std::dec, std::boolalpha}); break;
  default: in.clear();
  }
  printf(":%d%d", in.fail(), in.eof());
}

int main() {
  for (int round = 0; round < 2 * ROUNDS; round++) {
    Text text;
    for (int words = below(5); words; words--) {
      text.add_one_of({"", "", "", "-", "+"});
      if (below(2)) text.add_some_of("0123456789", below(one_of({3, 12, 24})));
      else text.add_one_of({"1", "0", "32768", "2147483648", "1.5", ".5e2", "1e", "1e50", "1e999", "1e-999", ".", "ff", "true", "false", "tr"});
      text.add_one_of({" ", " ", "  ", ",", ""});
    }
    std::stringstream in(text.bytes);
    printf("`%s`", text.bytes);
    for (int steps = 0; steps < 6; steps++) step(in);
    try {
      printf(" %d\n", std::stoi(text.bytes));
    } catch (const std::out_of_range &) {
      puts(" out of range");
    } catch (const std::invalid_argument &) {
      puts(" no number");
    }
  }
}
