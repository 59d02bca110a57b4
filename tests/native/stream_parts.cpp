// A stream's buffer, its bases and its state.
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>

using std::ios_base;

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
  for (auto state : {ios_base::goodbit, ios_base::failbit, ios_base::badbit, ios_base::eofbit}) {
    std::cout.clear(state);
    std::cout << std::setw(4) << 1.5 << std::setw(6) << "text";
    printf("|%d %d", std::cout.rdstate(), int(std::cout.width()));
    printf(" %d%d%d%d\n", std::cout.good(), std::cout.bad(), std::cout.fail(), std::cout.eof());
  }
}
