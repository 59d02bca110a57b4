int main() {
  int before = 0;
  return *(int [[clang::address_space(270)]]*)8 + before;
}
