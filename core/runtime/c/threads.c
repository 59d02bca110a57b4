// POSIX threads: starting, joining and ending them, and their keys. A `pthread_t` is the thread's number.
#include "threads.h"

// It lasts until the thread has ended, and is joined or detached.
typedef struct Thread {
  struct Thread *next;
  void *(*run)(void *);
  void *value;  // The argument, and then the result.
  int number;
  uint16_t has_ended, is_detached;
} Thread;

// A hash table by number, with chains.
static Thread *threads[256];
_Thread_local int this_thread = MAIN_THREAD;

size_t pthread_self(void) { return this_thread; }
int pthread_equal(size_t a, size_t b) { return a == b; }

// A key is never used again, so no thread has a stale value for a new one.
static void (*key_destructors[128])(void *);
static _Thread_local void *key_values[COUNT(key_destructors)];
static unsigned keys;

int pthread_key_create(unsigned *key, void (*destroy)(void *)) {
  if (keys == COUNT(key_destructors)) return EAGAIN;
  key_destructors[keys] = destroy;
  return *key = keys++, 0;
}

int pthread_key_delete(unsigned key) { return key_destructors[key] = nullptr, 0; }
void *pthread_getspecific(unsigned key) { return key_values[key]; }
int pthread_setspecific(unsigned key, void *value) { return key_values[key] = value, 0; }

// A destructor may set a value again, so POSIX asks for four rounds.
static void destroy_key_values(void) {
  for (unsigned visit = 0; visit < 4 * keys; visit++) {
    unsigned key = visit % keys;
    void *value = key_values[key];
    key_values[key] = nullptr;
    if (value && key_destructors[key]) key_destructors[key](value);
  }
}

// The pointer that leads to a thread, or else the null end of its chain.
static NOINLINE Thread **link_to(size_t number) {
  Thread **link = &threads[number % COUNT(threads)];
  while (*link && (size_t)(*link)->number != number) link = &(*link)->next;
  return link;
}

static NOINLINE void forget_if_unwanted(Thread *thread) {
  if (!thread->has_ended || !thread->is_detached) return;
  *link_to(thread->number) = thread->next;
  __coroscope_free(thread);
}

static void run_body(void *argument) {
  Thread *thread = argument;
  thread->value = thread->run(thread->value);
  destroy_thread_objects();
  destroy_key_values();
}

static void run_thread(void *argument) {
  Thread *thread = argument;
  this_thread = thread->number;
  call_or_terminate(run_body, thread);
  thread->has_ended = true;
  __coroscope_wake(thread, EVERYONE);
  forget_if_unwanted(thread);
  __coroscope_end_thread();
}

// Of the attributes, only the first word counts: whether the thread is detached.
int pthread_attr_setdetachstate(int *attributes, int is_detached) { return *attributes = is_detached, 0; }

int pthread_create(size_t *number, const int *attributes, void *(*run)(void *), void *argument) {
  Thread *thread = __coroscope_allocate(sizeof(Thread), DEFAULT_ALIGN);
  *number = thread ? __coroscope_start_thread(run_thread, thread) : 0;
  if (!*number) return __coroscope_free(thread), EAGAIN;
  *thread = (Thread){nullptr, run, argument, *number, false, attributes && *attributes};
  *link_to(*number) = thread, __libc_single_threaded = false;
  return 0;
}

NOINLINE int pthread_detach(size_t number) {
  Thread *thread = *link_to(number);
  if (!thread || thread->is_detached) return EINVAL;
  thread->is_detached = true;
  forget_if_unwanted(thread);
  return 0;
}

int pthread_join(size_t number, void **result) {
  if (number == pthread_self()) return EDEADLK;
  Thread *thread = *link_to(number);
  if (!thread || thread->is_detached) return EINVAL;
  while (!thread->has_ended) __coroscope_wait(thread, NEVER, FOR_THREAD, &thread->number);
  if (result) *result = thread->value;
  return pthread_detach(number);
}
