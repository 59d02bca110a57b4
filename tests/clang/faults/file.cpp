#include <fstream>

int main() {
  std::ifstream file("numbers.txt");
}
