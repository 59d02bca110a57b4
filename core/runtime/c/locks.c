// How POSIX threads wait for each other: mutexes, read-write locks, conditions, semaphores, `once`, and Linux's futex.
//
// Each object is at least as large in glibc and in musl as it is here, and starts as zero in both. There is one clock,
// so the functions that name a clock ignore it.
#include "format.h"
#include "threads.h"

NOINLINE bool block(const void *address, int64_t deadline, Reason reason, const int *holder) {
  __coroscope_wait(address, deadline, reason, holder);
  return deadline == NEVER || __coroscope_now() < deadline;
}

// The deadline of the functions that only try.
enum : int64_t { AT_ONCE = -1 };

// Makes `NAME_timedVERB` and `NAME_clockVERB` of a call with a `deadline`.
#define TIMED(name, verb, call, ...)                           \
  int name##_timed##verb(__VA_ARGS__, const Time *time) {      \
    int64_t deadline = after(0, time);                         \
    return call;                                               \
  }                                                            \
  int name##_clock##verb(__VA_ARGS__, int, const Time *time) { \
    int64_t deadline = after(0, time);                         \
    return call;                                               \
  }

// A mutex or a read-write lock. glibc's initialiser of a recursive mutex puts `kind` just here.
typedef struct {
  int owner, depth, readers, unused, kind;
} Lock;

enum { RECURSIVE = 1, ERROR_CHECKING = 2 };

// The owner of a lock that is kept for a thread which has waited. Otherwise a loop that locks could starve that one.
enum { HANDED_OVER = -1 };

static NOINLINE int acquire(Lock *lock, bool is_shared, int64_t deadline) {
  __coroscope_poll();
  bool is_ours = lock->owner == this_thread;
  if (is_ours && lock->kind == RECURSIVE) return lock->depth++, 0;
  if (is_ours && lock->kind == ERROR_CHECKING && deadline != AT_ONCE) return EDEADLK;
  for (bool is_in_time = true; lock->owner || (lock->readers && !is_shared);) {
    if (deadline == AT_ONCE) return EBUSY;
    if (!is_in_time) return ETIMEDOUT;
    is_in_time = block(lock, deadline, FOR_MUTEX, &lock->owner);
    if (lock->owner == HANDED_OVER) lock->owner = 0;
  }
  if (is_shared) return lock->readers++, 0;
  return lock->owner = this_thread, 0;
}

static NOINLINE int release_lock(Lock *lock, int threads_to_wake) {
  if (lock->kind && lock->owner != this_thread) return EPERM;
  if (lock->depth) return lock->depth--, 0;
  if (lock->readers && --lock->readers) return 0;
  return lock->owner = __coroscope_wake(lock, threads_to_wake) ? HANDED_OVER : 0, 0;
}

int pthread_mutexattr_init(int *attributes) { return *attributes = 0; }
int pthread_mutexattr_settype(int *attributes, int kind) { return *attributes = kind, 0; }
int pthread_mutex_init(Lock *lock, const int *kind) { return *lock = (Lock){.kind = kind ? *kind : 0}, 0; }
int pthread_mutex_lock(Lock *lock) { return acquire(lock, false, NEVER); }
int pthread_mutex_trylock(Lock *lock) { return acquire(lock, false, AT_ONCE); }
int pthread_mutex_unlock(Lock *lock) { return release_lock(lock, 1); }
TIMED(pthread_mutex, lock, acquire(lock, false, deadline), Lock *lock)

int pthread_rwlock_rdlock(Lock *lock) { return acquire(lock, true, NEVER); }
int pthread_rwlock_tryrdlock(Lock *lock) { return acquire(lock, true, AT_ONCE); }
int pthread_rwlock_unlock(Lock *lock) { return release_lock(lock, EVERYONE); }
TIMED(pthread_rwlock, rdlock, acquire(lock, true, deadline), Lock *lock)
ALIAS("pthread_rwlockattr_init", "pthread_mutexattr_init");
ALIAS("pthread_rwlock_init", "pthread_mutex_init");
ALIAS("pthread_rwlock_wrlock", "pthread_mutex_lock");
ALIAS("pthread_rwlock_trywrlock", "pthread_mutex_trylock");
ALIAS("pthread_rwlock_timedwrlock", "pthread_mutex_timedlock");
ALIAS("pthread_rwlock_clockwrlock", "pthread_mutex_clocklock");

// A condition is only an address to wait on.
static NOINLINE int await_signal(void *condition, Lock *lock, int64_t deadline) {
  pthread_mutex_unlock(lock);
  bool is_in_time = block(condition, deadline, FOR_CONDITION, nullptr);
  pthread_mutex_lock(lock);
  return is_in_time ? 0 : ETIMEDOUT;
}

int pthread_cond_wait(void *condition, Lock *lock) { return await_signal(condition, lock, NEVER); }
TIMED(pthread_cond, wait, await_signal(condition, lock, deadline), void *condition, Lock *lock)
int pthread_cond_signal(void *condition) { return __coroscope_wake(condition, 1), 0; }
int pthread_cond_broadcast(void *condition) { return __coroscope_wake(condition, EVERYONE), 0; }

static int fail(int error) { return errno = error, -1; }

static NOINLINE int take(int *semaphore, int64_t deadline) {
  __coroscope_poll();
  while (!*semaphore) {
    if (deadline == AT_ONCE) return fail(EAGAIN);
    if (!block(semaphore, deadline, FOR_SEMAPHORE, nullptr) && !*semaphore) return fail(ETIMEDOUT);
  }
  return --*semaphore, 0;
}

int sem_init(int *semaphore, int, int value) { return *semaphore = value, 0; }
int sem_getvalue(int *semaphore, int *value) { return __coroscope_poll(), *value = *semaphore, 0; }
int sem_post(int *semaphore) { return ++*semaphore, __coroscope_wake(semaphore, 1), 0; }
int sem_wait(int *semaphore) { return take(semaphore, NEVER); }
int sem_trywait(int *semaphore) { return take(semaphore, AT_ONCE); }
TIMED(sem, wait, take(semaphore, deadline), int *semaphore)

// The state of a `once` is zero, or the number of the thread that is in its function, or DONE.
enum { DONE = -1 };

static void leave_once(int *state, bool has_returned) {
  *state = has_returned ? DONE : 0;
  __coroscope_wake(state, EVERYONE);
}

int pthread_once(int *state, void (*run)(void)) {
  while (*state > 0) __coroscope_wait(state, NEVER, FOR_INITIALIZER, state);
  if (*state == DONE) return 0;
  *state = this_thread;
  return call_and_then(run, leave_once, state), 0;
}

// x86-64's numbers. The higher bits of an operation choose a clock, or keep the futex within the process.
enum { GETTID = 186, FUTEX = 202, OPERATION = 127, WAIT = 0, WAKE = 1, WAIT_BITSET = 9, WAKE_BITSET = 10 };

long syscall(long number, ...) {
  if (number == GETTID) return this_thread;
  const union {
    void *pointer;
    int number;
  } *arguments = (const void *)ARGUMENTS(number);
  int operation = number == FUTEX ? arguments[1].number & OPERATION : -1;
  if (operation == WAKE || operation == WAKE_BITSET) return __coroscope_wake(arguments[0].pointer, arguments[2].number);
  if (operation != WAIT && operation != WAIT_BITSET) die("syscall: ", "only a futex's wait and wake are supported", "");
  int64_t deadline = after(operation == WAIT ? __coroscope_now() : 0, arguments[3].pointer);
  if (*(int *)arguments[0].pointer != arguments[2].number) return fail(EAGAIN);
  return block(arguments[0].pointer, deadline, FOR_ATOMIC, nullptr) ? 0 : fail(ETIMEDOUT);
}

// These have nothing to set up, to choose or to release.
int pthread_mutex_destroy(void *) { return 0; }
#define NOTHING(name) ALIAS(name, "pthread_mutex_destroy")
NOTHING("pthread_mutexattr_destroy"); NOTHING("pthread_rwlock_destroy"); NOTHING("pthread_rwlockattr_destroy");
NOTHING("pthread_cond_init"); NOTHING("pthread_cond_destroy"); NOTHING("sem_destroy");
NOTHING("pthread_condattr_init"); NOTHING("pthread_condattr_setclock"); NOTHING("pthread_condattr_destroy");
NOTHING("pthread_attr_setstacksize"); NOTHING("pthread_attr_destroy"); NOTHING("pthread_setname_np");
ALIAS("pthread_attr_init", "pthread_mutexattr_init");
