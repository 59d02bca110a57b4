#include "../include/disk/read.h"

int main() {
  Task task = disk::read(20 + 1);
  return task.run();
}
