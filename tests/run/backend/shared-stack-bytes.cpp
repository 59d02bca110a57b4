// Nine locals of 1 MiB fit the stack of 8 MiB only if they share their bytes: in scopes, inlined, and left by exceptions.
#include <cstdio>
#define LINE(n) { char text[1 << 20]; snprintf(text, sizeof text, "%d", n); fputs(text, stdout); }
#define NINE(each) each(1) each(2) each(3) each(4) each(5) each(6) each(7) each(8) each(9) puts("");
[[gnu::always_inline]] inline void show(int n) LINE(n)
[[gnu::always_inline]] inline void fail(int n) {
  char text[1 << 20];
  snprintf(text, sizeof text, "%d", n);
  throw text[0];
}
#define SHOW(n) show(n);
#define CATCH(n) try { fail(n); } catch (char digit) { putchar(digit); }
int main() {
  char outer[1000] = "kept";
  NINE(LINE)
  NINE(SHOW)
  NINE(CATCH)
  puts(outer);
}
