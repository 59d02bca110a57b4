// Time, chance and processors, for a program that has no clock, no entropy and no machine.
//
// The clock is simulated, so every run gives the same output: it starts at zero, moves a little each time it is
// read, and jumps ahead when every thread sleeps. A scheduler with timers works, and takes no real time.
#include "cxx.h"
#include "threads.h"

CXX(int64_t, now, "_ZNSt6chrono3_V212steady_clock3nowEv", void) { return __coroscope_now(); }
ALIAS("_ZNSt6chrono3_V212system_clock3nowEv", "_ZNSt6chrono3_V212steady_clock3nowEv");
ALIAS("_ZNSt3__26chrono12steady_clock3nowEv", "_ZNSt6chrono3_V212steady_clock3nowEv");

int64_t clock(void) { return now() / __coroscope_platform.nanoseconds_per_clock; }

int64_t time(int64_t *result) {
  int64_t seconds = now() / SECOND;
  if (result) *result = seconds;
  return seconds;
}

int clock_gettime(int, Time *time) {
  int64_t total = now();
  *time = (Time){total / SECOND, total % SECOND, 0};
  return 0;
}

NOINLINE int64_t after(int64_t start, const Time *time) {
  if (!time || time->seconds > UINT32_MAX) return NEVER;
  return time->seconds < 0 ? start : (uint64_t)start + time->seconds * SECOND + time->nanoseconds;
}

static NOINLINE int sleep_until(int64_t deadline) { return __coroscope_wait(nullptr, deadline, FOR_TIME, nullptr), 0; }

int nanosleep(const Time *time, Time *) { return sleep_until(after(now(), time)); }
int usleep(unsigned microseconds) { return sleep_until(now() + microseconds * MICROSECOND); }
unsigned sleep(unsigned seconds) { return sleep_until(now() + seconds * SECOND); }
int sched_yield(void) { return sleep_until(0); }

// Enough that a pool which sizes itself by the machine has several threads.
CXX(unsigned, processors, "_ZNSt6thread20hardware_concurrencyEv", void) { return 4; }

long sysconf(int name) {
  enum { CONFIGURED_PROCESSORS = 83, ONLINE_PROCESSORS = 84 };
  if (name == CONFIGURED_PROCESSORS || name == ONLINE_PROCESSORS) return processors();
  return errno = EINVAL, -1;
}

// std::random_device gives the same numbers in every run.
CXX(uint32_t, next_entropy, "_ZNSt13random_device9_M_getvalEv", void *) {
  static uint64_t state;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> 32;
}

CXX(void, close_device, "_ZNSt13random_device7_M_finiEv", void *) {}
ALIAS("_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE",
      "_ZNSt13random_device7_M_finiEv");
