// Each of many types is thrown at a handler for each, by value and by reference.
#include <cstddef>
#include <cstdio>
#include <exception>
#include <typeinfo>

struct Base { int base = 1; };
struct Left : Base { int left = 2; };
struct Right : Base { int right = 3; };
struct Ambiguous : Left, Right {};
struct Hidden : private Base {};
struct SharedLeft : virtual Base {};
struct SharedRight : private virtual Base {};
struct Diamond : SharedLeft, SharedRight {};
struct Mixed : SharedLeft, Right {};
struct Methods { void plain() {} void safe() noexcept {} };

void plain() {}
void safe() noexcept {}

template <class T> void show(const T &) {}
template <class T> void show(T *const &pointer) { printf(pointer ? "+" : "0"); }
template <class T, class C> void show(T C::*const &member) { printf(member ? "+" : "0"); }
void show(const Base &object) { printf("%d", object.base); }
void show(Base *const &pointer) { printf("%d", pointer ? pointer->base : 0); }
void show(Right *const &pointer) { printf("%d", pointer ? pointer->right : 0); }

template <class Handler> void attempt(void (*thrower)()) {
  try { thrower(); } catch (Handler caught) { printf(" y"), show(caught); } catch (...) { printf(" n"); }
}

template <class... Handlers> void attempt_each(void (*thrower)()) { (attempt<Handlers>(thrower), ...); }

void row(const char *name, void (*thrower)()) {
  printf("%s:", name);
  attempt_each<int, const int &, long, Base, const Base &, Left &, Right &, SharedRight &, std::nullptr_t,
               Base *, const Base *, Left *, Right *, SharedRight *, Base **, void *, const void *, volatile void *,
               int *, const int *, volatile int *, int **, const int **, int *const *, const int *const *, void **,
               const char *, void (*)(), void (*)() noexcept, void (**)(), void (*const *)(),
               int Base::*, const int Base::*, int Left::*, int Base::**, const int Base::*const *,
               void (Methods::*)(), void (Methods::*)() noexcept>(thrower);
  printf("\n");
}

#define ROW(...) row(#__VA_ARGS__, [] { throw __VA_ARGS__; })
template <class T> T *address() { static T object{}; return &object; }
template <class T> void rows() {
  printf("%s\n", typeid(T).name());
  ROW(T()), ROW(address<T>()), ROW((const T *)address<T>()), ROW((T *)nullptr);
}

// A handler that takes a pointer by reference is given the thrown object itself.
void by_reference() {
  static int numbers[] = {5, 6};
  try { throw "text"; } catch (const char *const &text) { puts(text); }
  try {
    try { throw &numbers[0]; } catch (int *&pointer) { pointer++; throw; }
  } catch (int *pointer) { printf("%d\n", *pointer); }
  try { throw address<Left>(); } catch (Base *const &pointer) { printf("%d\n", pointer->base); }
}

int main() {
  rows<int>(), rows<Base>(), rows<Left>(), rows<Ambiguous>(), rows<Hidden>(), rows<Diamond>(), rows<Mixed>();
  rows<int *>(), rows<const int *>(), rows<Left *>(), rows<int Base::*>(), rows<void (*)()>();
  ROW(nullptr), ROW("text"), ROW(plain), ROW(safe), ROW(&Base::base), ROW(&Left::left), ROW(&Methods::plain);
  ROW(&Methods::safe), ROW((void *)address<int>());
  by_reference();
}
