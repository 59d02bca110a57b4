// Throwing and catching, std::exception_ptr and std::terminate.
#include "cxx.h"

typedef struct Exception Exception;

// One throw of an exception, which is what a landingpad receives. `throw;` sends the same one on, while
// std::rethrow_exception starts another. It holds a reference to the exception until its last handler ends.
//
// Clang finds the pointer for a `catch (T *&)` 32 bytes behind the start of this, as the ABI has it.
typedef struct Flight {
  Exception *exception;
  void *for_handler;
  struct Flight *outer;  // The one that was being handled when this one was caught.
  uint32_t handlers, rethrows;
#if __SIZEOF_POINTER__ == 4
  uint32_t padding[3];
#endif
} Flight;

// What lies right before a thrown object.
struct Exception {
  const Type *type;
  void (*destroy)(void *);
  size_t references, padding;
  Flight first;
};

// A flight that std::rethrow_exception starts is not followed by the object. If that is a pointer, it has a copy.
typedef struct {
  Flight flight;
  void *pointer;
} LaterFlight;

enum : size_t { HEADER = sizeof(Exception) };
static_assert(sizeof(Flight) == 32 && HEADER % DEFAULT_ALIGN == 0);

static _Thread_local Flight *caught;
static _Thread_local int uncaught;

static Exception *header_of(void *object) { return (Exception *)((char *)object - HEADER); }
static void *object_of(Exception *exception) { return (char *)exception + HEADER; }

// std::bad_alloc has to be thrown when the heap is full.
static alignas(DEFAULT_ALIGN) char reserve[8][160];
static bool reserve_taken[COUNT(reserve)];

static NOINLINE void *allocate(size_t size) {
  void *block = __coroscope_allocate(size, DEFAULT_ALIGN);
  if (block) return block;
  for (size_t i = 0; i < COUNT(reserve) && size <= sizeof *reserve; i++)
    if (!reserve_taken[i]) return reserve_taken[i] = true, reserve[i];
  die("terminate called: ", "there is no memory left for an exception", "");
}

static NOINLINE void deallocate(void *block) {
  for (size_t i = 0; i < COUNT(reserve); i++)
    if (reserve_taken[i] && block == reserve[i]) return (void)(reserve_taken[i] = false);
  __coroscope_free(block);
}

static NOINLINE void release(Exception *exception) {
  if (--exception->references) return;
  if (exception->destroy) exception->destroy(object_of(exception));
  deallocate(exception);
}

[[noreturn]] static NOINLINE void launch(Exception *exception, Flight *flight) {
  *flight = (Flight){.exception = exception, .for_handler = object_of(exception)};
  exception->references++;
  uncaught++;
  __coroscope_throw(flight);
}

void *__cxa_allocate_exception(size_t size) { return object_of(allocate(HEADER + size)); }
void __cxa_free_exception(void *object) { deallocate(header_of(object)); }

void *__cxa_init_primary_exception(void *object, const Type *type, void (*destroy)(void *)) {
  Exception *exception = header_of(object);
  exception->type = type, exception->destroy = destroy, exception->references = 0;
  return exception;
}

void __cxa_throw(void *object, const Type *type, void (*destroy)(void *)) {
  launch(__cxa_init_primary_exception(object, type, destroy), &header_of(object)->first);
}

REPLACEABLE int __coroscope_matches(Flight *flight, const Type *wanted) {
  const Type *thrown = flight->exception->type;
  void *object = object_of(flight->exception);
  if (wanted && !(thrown && catches(wanted, thrown, &object))) return false;
  flight->for_handler = object;
  return true;
}

void *__cxa_get_exception_ptr(Flight *flight) { return flight->for_handler; }

void *__cxa_begin_catch(Flight *flight) {
  if (!flight->handlers++) flight->outer = caught, caught = flight;
  if (flight->rethrows) flight->rethrows--;
  uncaught--;
  return flight->for_handler;
}

void __cxa_end_catch(void) {
  Flight *flight = caught;
  if (!flight || --flight->handlers) return;
  caught = flight->outer;
  if (flight->rethrows) return;
  Exception *exception = flight->exception;
  if (flight != &exception->first) deallocate(flight);
  release(exception);
}

const Type *__cxa_current_exception_type(void) { return caught ? caught->exception->type : nullptr; }
CXX(int, uncaught_exceptions, "_ZSt19uncaught_exceptionsv", void) { return uncaught; }
CXX(bool, uncaught_exception, "_ZSt18uncaught_exceptionv", void) { return uncaught; }

// The linker lists the program's types under their C++ names. A null type ends the list.
extern const struct TypeName {
  const Type *type;
  const char *name;
} __coroscope_type_names[];

static const char *name_of(const Type *type) {
  for (const struct TypeName *entry = __coroscope_type_names; entry->type; entry++)
    if (entry->type == type) return entry->name;
  return "an unknown type";
}

[[noreturn]] static void report_and_abort(void) {
  if (!caught) die("terminate called ", "without an active exception", "");
  const Type *type = caught->exception->type;
  void *object = object_of(caught->exception);
  complain("terminate called after throwing an instance of '");
  complain(name_of(type));
  if (!type || !catches(&exception_type, type, &object)) die("'", "", "");
  const ExceptionVtable *vtable = (const ExceptionVtable *)(*(void ***)object - ADDRESS_POINT);
  die("'\n", "  what():  ", vtable->what(object));
}

typedef void (*Handler)(void);
static Handler terminate_handler;

CXX(Handler, get_terminate, "_ZSt13get_terminatev", void) { return terminate_handler ?: report_and_abort; }

CXX(Handler, set_terminate, "_ZSt13set_terminatePFvvE", Handler handler) {
  Handler old = get_terminate();
  terminate_handler = handler;
  return old;
}

[[noreturn]] void terminate(void) NAMED("_ZSt9terminatev");
NOINLINE void terminate(void) {
  set_terminate(nullptr)();
  report_and_abort();
}

// Where an exception goes that leaves `main`, or that nothing in the program could catch.
[[noreturn]] void __coroscope_uncaught(Flight *flight) {
  __cxa_begin_catch(flight);
  terminate();
}
ALIAS("__cxa_call_unexpected", "__coroscope_uncaught");
ALIAS("__cxa_call_terminate", "__coroscope_uncaught");

[[noreturn]] void _Unwind_Resume(Flight *flight) { __coroscope_throw(flight); }

[[noreturn]] void __cxa_rethrow(void) {
  if (!caught) terminate();
  caught->rethrows++;
  uncaught++;
  __coroscope_throw(caught);
}

// A std::exception_ptr points to the thrown object, in libstdc++ and libc++ alike.
#define GNU "_ZNSt15__exception_ptr13exception_ptr"
#define LLVM "_ZNSt13exception_ptr"

CXX(void, add_reference, GNU "9_M_addrefEv", void **self) {
  if (*self) header_of(*self)->references++;
}

CXX(void, drop_reference, GNU "10_M_releaseEv", void **self) {
  void *object = *self;
  *self = nullptr;
  if (object) release(header_of(object));
}
ALIAS(LLVM "D1Ev", GNU "10_M_releaseEv");

CXX(void, point_to, GNU "C1EPv", void **self, void *object) {
  *self = object;
  add_reference(self);
}
ALIAS(GNU "C2EPv", GNU "C1EPv");

CXX(void, copy_pointer, LLVM "C1ERKS_", void **self, void **other) { point_to(self, *other); }

CXX(void **, assign_pointer, LLVM "aSERKS_", void **self, void **other) {
  void *old = *self;
  point_to(self, *other);
  drop_reference(&old);
  return self;
}

CXX(const Type *, type_pointed_to, "_ZNKSt15__exception_ptr13exception_ptr20__cxa_exception_typeEv", void **self) {
  return header_of(*self)->type;
}

CXX(void, current_exception, "_ZSt17current_exceptionv", void **result) {
  point_to(result, caught ? object_of(caught->exception) : nullptr);
}

CXX(void, rethrow_exception, "_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE", void **pointer) {
  if (!*pointer) die("terminate called: ", "std::rethrow_exception was given a null exception_ptr", "");
  Exception *exception = header_of(*pointer);
  LaterFlight *later = allocate(sizeof *later);
  if (exception->type && is_pointer(exception->type)) later->pointer = *(void **)*pointer;
  launch(exception, &later->flight);
}
ALIAS("_ZSt17rethrow_exceptionSt13exception_ptr", "_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE");

// The same, as libc++'s own std::exception_ptr asks for it.
void __cxa_increment_exception_refcount(void *object) { add_reference(&object); }
void __cxa_decrement_exception_refcount(void *object) { drop_reference(&object); }
void __cxa_rethrow_primary_exception(void *object) { rethrow_exception(&object); }
int __cxa_uncaught_exceptions(void) { return uncaught; }

void *__cxa_current_primary_exception(void) {
  void *object;
  current_exception(&object);
  return object;
}
