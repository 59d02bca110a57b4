// `digits` has its buffer only while it runs. Inlined, every level of either recursion would have one.
#include <cstdio>
static int digits(int n) {
  char text[2048];
  return snprintf(text, sizeof text, "%d", n);
}
int direct(int n) { return n == 0 ? 0 : digits(n) + direct(n - 1); }
int indirect(int n);
int (*volatile next)(int) = indirect;
int indirect(int n) { return n == 0 ? 0 : digits(n) + next(n - 1); }
// This one needs 5 MB of the stack already.
int large(int n) {
  char own[2048];
  return n == 0 ? 0 : snprintf(own, sizeof own, "%d", n) + digits(n) + large(n - 1);
}
int main() { printf("%d %d %d\n", direct(5000), indirect(5000), large(2500)); }
