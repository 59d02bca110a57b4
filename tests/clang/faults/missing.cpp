#include <unistd.h>

int main() {
  int unrelated = 0;
  return fork();
}
