// What the POSIX threads stand on: the engine's scheduler, and its simulated clock. docs/threads.md has the rules.
//
// Another thread can run only inside `__coroscope_wait`, `__coroscope_poll` and `__coroscope_now`. All code between
// two such calls is atomic.
#pragma once
#include "runtime.h"

// Times are nanoseconds since the program started.
enum : int64_t { MICROSECOND = 1000, SECOND = 1000000000, NEVER = INT64_MAX };

// What a thread waits for, to explain a deadlock. The interpreter has the same list.
typedef enum { FOR_TIME, FOR_MUTEX, FOR_CONDITION, FOR_THREAD, FOR_ATOMIC, FOR_SEMAPHORE, FOR_INITIALIZER } Reason;

enum { MAIN_THREAD = 1, EVERYONE = INT32_MAX };

// Gives the new thread's number, or zero at the limit. `run` must end in `__coroscope_end_thread`.
int __coroscope_start_thread(void (*run)(void *), void *argument);
[[noreturn]] void __coroscope_end_thread(void);
// Blocks until `address` is woken, or until the deadline. Unless `holder` is null, it always has the number of the thread
// that is waited for, or zero.
void __coroscope_wait(const void *address, int64_t deadline, Reason reason, const int *holder);
// Wakes at most `count` threads, and gives their number.
int __coroscope_wake(const void *address, int count);
// The thread looks at something that another may change, and so may be spinning.
void __coroscope_poll(void);
int64_t __coroscope_now(void);

// On wasm32 the nanoseconds are a long, followed by padding.
typedef struct {
  int64_t seconds;
  int32_t nanoseconds, upper;
} Time;

// The time that is so long after `start`. Null, and anything beyond a century, is NEVER.
INTERNAL int64_t after(int64_t start, const Time *time);

// As `__coroscope_wait`, and says whether there is time left.
INTERNAL bool block(const void *address, int64_t deadline, Reason reason, const int *holder);

INTERNAL extern _Thread_local int this_thread;
extern char __libc_single_threaded;

INTERNAL void destroy_thread_objects(void);

// Calls `run`, and std::terminate if that throws.
INTERNAL void call_or_terminate(void (*run)(void *), void *argument);
// Calls `run`, and `finally` even if that throws.
INTERNAL void call_and_then(void (*run)(void), void (*finally)(int *state, bool has_returned), int *state);

int pthread_create(size_t *thread, const int *attributes, void *(*run)(void *), void *argument);
int pthread_join(size_t thread, void **result);
int pthread_detach(size_t thread);
