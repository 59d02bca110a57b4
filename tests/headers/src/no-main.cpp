#include "../include/net/read.h"

inline Task unused() {
  co_return 0;
}

int poll() {
  return net::read(3).run();
}
