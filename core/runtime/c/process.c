// How a program starts and ends: arguments, static objects, exit and abort.
#include "format.h"
#include "threads.h"

enum { ABORTED = 134 };

static char program_name[] = "program";
char *__coroscope_argv[] = {program_name, nullptr};
char __dso_handle;
char __libc_single_threaded = 1;
_Thread_local int errno;

int *__errno_location(void) { return &errno; }
char *getenv(const char *) { return nullptr; }

// A handler from `atexit` has no object.
typedef struct {
  void (*destroy)(void *), (*plain)(void);
  void *object;
} Handler;

// The first page is static, so that most programs ask nothing of the heap.
typedef struct Page {
  struct Page *older;
  size_t count;
  Handler handlers[32];
} Page;

static Page first_page, *page = &first_page;

static int add_handler(void (*destroy)(void *), void (*plain)(void), void *object) {
  if (page->count == COUNT(page->handlers)) {
    Page *fresh = __coroscope_allocate(sizeof(Page), DEFAULT_ALIGN);
    if (!fresh) return -1;
    fresh->older = page;
    fresh->count = 0;
    page = fresh;
  }
  page->handlers[page->count++] = (Handler){destroy, plain, object};
  return 0;
}

static void run_handlers(void) {
  while (page->count || page->older) {
    if (page->count) {
      Handler *last = &page->handlers[--page->count];
      last->plain ? last->plain() : last->destroy(last->object);
    } else {
      Page *empty = page;
      page = page->older;
      __coroscope_free(empty);
    }
  }
}

// Through a pointer, so that a program with no handlers links none of the above.
static void (*volatile before_exit)(void);

int __cxa_atexit(void (*destroy)(void *), void *object, void *) {
  before_exit = run_handlers;
  return add_handler(destroy, nullptr, object);
}

// A `thread_local` object. Those of the thread that calls `exit` are destroyed before any other handler runs.
typedef struct ThreadObject {
  struct ThreadObject *older;
  void (*destroy)(void *), *object;
} ThreadObject;

static _Thread_local ThreadObject *thread_objects;
static void (*volatile end_thread)(void);

void destroy_thread_objects(void) {
  while (thread_objects) {
    ThreadObject last = *thread_objects;
    __coroscope_free(thread_objects);
    thread_objects = last.older;
    last.destroy(last.object);
  }
}

int __cxa_thread_atexit(void (*destroy)(void *), void *object, void *) {
  ThreadObject *fresh = __coroscope_allocate(sizeof(ThreadObject), DEFAULT_ALIGN);
  if (!fresh) return -1;
  *fresh = (ThreadObject){thread_objects, destroy, object};
  thread_objects = fresh, end_thread = destroy_thread_objects;
  return 0;
}

int atexit(void (*handler)(void)) {
  before_exit = run_handlers;
  return add_handler(nullptr, handler, nullptr);
}

[[noreturn]] void exit(int status) {
  if (end_thread) end_thread();
  if (before_exit) before_exit();
  __coroscope_exit(status);
}

[[noreturn]] void _Exit(int status) { __coroscope_exit(status); }
ALIAS("_exit", "_Exit");
ALIAS("quick_exit", "_Exit");

void complain(const char *text) { __coroscope_write(STANDARD_ERROR, text, strlen(text)); }

NOINLINE void die(const char *first, const char *second, const char *third) {
  complain(first);
  complain(second);
  complain(third);
  complain("\n");
  __coroscope_exit(ABORTED);
}

[[noreturn]] void abort(void) { die("abort: ", "the program called abort()", ""); }

[[noreturn]] void __assert_fail(const char *condition, const char *file, int line, const char *function) {
  print_to(STANDARD_ERROR, "%s:%d: %s: ", file, line, function);
  die("Assertion `", condition, "' failed.");
}

[[noreturn]] void library_assert_fail(const char *file, int line, const char *function, const char *condition)
    NAMED("_ZSt21__glibcxx_assert_failPKciS0_S0_");
void library_assert_fail(const char *file, int line, const char *function, const char *condition) {
  __assert_fail(condition, file, line, function);
}

[[noreturn]] void verbose_abort(const char *pattern, ...) NAMED("_ZNSt3__122__libcpp_verbose_abortEPKcz");
void verbose_abort(const char *pattern, ...) {
  format_to(STANDARD_ERROR, pattern, ARGUMENTS(pattern));
  die("", "", "");
}
ALIAS("_ZNSt3__222__libcpp_verbose_abortEPKcz", "_ZNSt3__122__libcpp_verbose_abortEPKcz");

[[noreturn]] void __cxa_pure_virtual(void) { die("pure", " virtual method called", ""); }
[[noreturn]] void __cxa_deleted_virtual(void) { die("deleted", " virtual method called", ""); }
[[noreturn]] void __stack_chk_fail(void) { die("stack smashing detected", "", ""); }

// The guard of a static local. Compiled code tests the first byte itself.
typedef struct {
  char done, busy;
} Guard;

int __cxa_guard_acquire(Guard *guard) {
  while (guard->busy) {
    if (__libc_single_threaded) die("abort: ", "a static variable's initializer needs that same variable", "");
    __coroscope_wait(guard, NEVER, FOR_INITIALIZER, nullptr);
  }
  return guard->busy = !guard->done;
}

void __cxa_guard_abort(Guard *guard) { guard->busy = 0, __coroscope_wake(guard, EVERYONE); }
void __cxa_guard_release(Guard *guard) { guard->done = 1, __cxa_guard_abort(guard); }
