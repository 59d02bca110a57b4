// What `<<` writes under any flags, to std::cout and to a string stream.
#include "generate.h"
#include <iomanip>
#include <iostream>
#include <sstream>

using std::ios_base;

void change(std::ostream &out) {
  switch (below(8)) {
  case 0: out << std::setfill(one_of({' ', '0', '*'})); break;
  case 1: out << std::setprecision(below(22) - 1); break;
  case 2: out << std::setbase(one_of({8, 10, 16, 3})); break;
  // These can set several flags of one group.
  case 3: out << std::setiosflags(ios_base::fmtflags(1 << below(15))); break;
  case 4: out << std::resetiosflags(ios_base::fmtflags(1 << below(15))); break;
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
  case 4: out << long(integer); break;
  case 5: out << (unsigned long long)integer; break;
  case 6: out << bool(integer & 1); break;
  case 7: out << (void *)(integer % 3 ? integer : 0); break;
  case 8: out << one_of({'a', '-'}); break;
  case 9: out << one_of({"", "-text", "0x1"}); break;
  case 10: out << std::string("+string"); break;
  case 11: out.put('p').write("write", 3); break;
  case 12: out << float(number); break;
  default: out << number;
  }
}

void step(std::ostream &out) {
  change(out), change(out);
  if (!below(20)) out.setstate(one_of({ios_base::failbit, ios_base::badbit, ios_base::eofbit}));
  insert(out);
  int flags = out.flags(), width = out.width(), state = out.rdstate(), answers = out.bad() * 100 + out.fail() * 10 + out.eof();
  out.clear();
  printf("|%x %d %d %d|", flags, width, state, answers);
}

// A stream can be written through its buffer, and deleted through any of its bases.
template <class Stream, class Base> void use_parts() {
  Stream *stream = new Stream;
  for (std::streambuf *buffer : {std::cout.rdbuf(), static_cast<std::streambuf *>(stream->rdbuf())})
    buffer->sputc('a'), buffer->sputn(" text that is too long for a short string", 41), buffer->pubsync();
  std::cout << stream->str() << std::endl;
  delete static_cast<Base *>(stream);
}

int main() {
  use_parts<std::ostringstream, std::ostream>(), use_parts<std::ostringstream, ios_base>();
  use_parts<std::stringstream, std::ostream>(), use_parts<std::stringstream, std::ios>();
  std::ostringstream text;
  for (int round = 0; round < 3 * ROUNDS; round++) {
    step(std::cout), step(text);
    printf("%s\n", text.str().c_str());
    text.str(one_of({"", "", "written over"}));
  }
}
