// The scheduler of a program that starts no thread. The interpreter replaces these functions with its own.
#include "threads.h"

[[noreturn]] void __coroscope_deadlock(void);

static int64_t elapsed;

int64_t __coroscope_now(void) { return elapsed += 10 * MICROSECOND; }

void __coroscope_wait(const void *, int64_t deadline, Reason, const int *) {
  if (deadline == NEVER) __coroscope_deadlock();
  if (deadline > elapsed) elapsed = deadline;
}

int __coroscope_wake(const void *, int) { return 0; }
void __coroscope_poll(void) {}
