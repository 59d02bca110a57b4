int main() {
  int before = 0;
  asm("nop");
  return before;
}
