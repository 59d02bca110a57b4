// Only hand-written IR may call a function that nobody defines.
int elsewhere(int);
int unreached();

int unused() { return unreached(); }

int main() {
  return elsewhere(1);  // ; error[missing-definition]: `elsewhere(int)` is declared
}
