int main() {
  int before = 0;
  asm("ud2");
  return before;
}
