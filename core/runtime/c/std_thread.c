// What libstdc++'s headers leave to its library for std::thread, std::condition_variable and std::call_once.
#include "cxx.h"
#include "threads.h"

CXX(void, throw_system_error, "_ZSt20__throw_system_errori", int error) {
  const char *why = error == EAGAIN ? "too many threads" : "a thread or a lock that was used wrongly";
  die("terminate called: ", "std::system_error, from ", why);
}

static void check(int error) {
  if (error) throw_system_error(error);
}

#define THREAD "NSt6thread"

// std::thread::_State, the base of the object that holds a thread's function and its arguments.
typedef struct State {
  const struct {
    void (*destroy)(struct State *), (*destroy_and_delete)(struct State *), (*run)(struct State *);
  } *vtable;
} State;

const Type state_type NAMED("_ZTI" THREAD "6_StateE") = {class_kind + ADDRESS_POINT, THREAD "6_StateE"};
// The class is abstract, so nothing is called through this.
const void *const state_vtable[ADDRESS_POINT + 3] NAMED("_ZTV" THREAD "6_StateE") = {nullptr, &state_type};
CXX(void, destroy_state, "_Z" THREAD "6_StateD2Ev", State *) {}

static void *run_state(void *argument) {
  State *state = argument;
  state->vtable->run(state);
  state->vtable->destroy_and_delete(state);
  return nullptr;
}

CXX(void, start_thread, "_Z" THREAD "15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE",
    size_t *self, State **state, void (*)(void)) {
  check(pthread_create(self, nullptr, run_state, *state));
  *state = nullptr;
}

CXX(void, join_thread, "_Z" THREAD "4joinEv", size_t *self) { check(pthread_join(*self, nullptr)), *self = 0; }
CXX(void, detach_thread, "_Z" THREAD "6detachEv", size_t *self) { check(pthread_detach(*self)), *self = 0; }

#define CONDITION "_ZNSt18condition_variable"

int pthread_cond_wait(void *condition, void *mutex);

CXX(void, wait_for_notice, CONDITION "4waitERSt11unique_lockISt5mutexE", void *self, void **lock) {
  pthread_cond_wait(self, *lock);
}

CXX(void, notify_one, CONDITION "10notify_oneEv", void *self) { __coroscope_wake(self, 1); }
CXX(void, notify_all, CONDITION "10notify_allEv", void *self) { __coroscope_wake(self, EVERYONE); }
ALIAS(CONDITION "C1Ev", "_Z" THREAD "6_StateD2Ev");
ALIAS(CONDITION "C2Ev", "_Z" THREAD "6_StateD2Ev");
ALIAS(CONDITION "D1Ev", "_Z" THREAD "6_StateD2Ev");
ALIAS(CONDITION "D2Ev", "_Z" THREAD "6_StateD2Ev");

// Headers catch this to let a thread's cancellation through. Nothing throws it.
#define FORCED_UNWIND "N10__cxxabiv115__forced_unwindE"
const Type forced_unwind_type NAMED("_ZTI" FORCED_UNWIND) = {class_kind + ADDRESS_POINT, FORCED_UNWIND};

// std::call_once passes its function through these to `pthread_once`, which takes no argument for it.
_Thread_local void *once_callable NAMED("_ZSt15__once_callable");
_Thread_local void (*once_call)(void) NAMED("_ZSt11__once_call");
void __once_proxy(void) { once_call(); }
