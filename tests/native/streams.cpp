// What `<<` writes under any flags, to std::cout and to a string stream.
#include "generate.h"
#include <iomanip>
#include <iostream>
#include <sstream>

using std::ios_base;

ios_base::fmtflags any_flag() {
  return one_of({ios_base::dec, ios_base::hex, ios_base::oct, ios_base::fixed, ios_base::scientific, ios_base::left,
                 ios_base::right, ios_base::internal, ios_base::showbase});
}

void change(std::ostream &out) {
  switch (below(8)) {
  case 0: out << std::setfill(one_of({' ', '0', '*'})); break;
  case 1: out << std::setprecision(below(20) ? below(22) - 1 : 250); break;
  case 2: out << std::setbase(one_of({8, 10, 16, 3})); break;
  // These can set several flags of one group.
  case 3: out << std::setiosflags(any_flag()); break;
  case 4: out << std::resetiosflags(any_flag()); break;
  default:
    out << one_of({std::boolalpha, std::noboolalpha, std::showbase, std::noshowbase, std::showpoint, std::noshowpoint,
                   std::showpos, std::noshowpos, std::uppercase, std::nouppercase, std::left, std::right, std::internal,
                   std::dec, std::hex, std::oct, std::fixed, std::scientific, std::hexfloat, std::defaultfloat});
  }
}

void insert(std::ostream &out) {
  uint64_t integer = random_integer();
  double number = random_double();
  // Newer libraries write INF where older ones write inf.
  if ((out.flags() & ios_base::floatfield) == ios_base::fixed) out << std::nouppercase;
  if (below(2)) out << std::setw(below(30) - 3);
  switch (below(16)) {
  case 0: out << short(integer); break;
  case 1: out << (unsigned short)integer; break;
  case 2: out << int(integer); break;
  case 3: out << unsigned(integer); break;
  case 4: out << (long long)integer; break;
  case 5: out << (unsigned long long)integer; break;
  case 6: out << bool(integer & 1); break;
  case 7: out << (void *)uintptr_t(integer % 3 ? uint32_t(integer) : 0); break;
  case 8: out << one_of({'a', '-'}); break;
  case 9: out << one_of({"", "-text", "0x1"}); break;
  case 10: out << std::string("+string") << (const unsigned char *)"bytes"; break;
  case 11: out.put('p').write("write", 3); break;
  case 12: out << float(number); break;
  default: out << number;
  }
}

void step(std::ostream &out) {
  change(out), change(out), insert(out);
  printf("|%d|", int(out.width()));
}

int main() {
  std::ostringstream text;
  for (int round = 0; round < 3 * ROUNDS; round++) {
    step(std::cout), step(text);
    printf("%s\n", text.str().c_str());
    text.str(one_of({"", "", "written over"}));
  }
}
