// What the threads do about an exception, which C cannot say.
#pragma GCC visibility push(hidden)

[[noreturn, gnu::visibility("default")]] void terminate() noexcept __asm__("_ZSt9terminatev");

extern "C" void call_or_terminate(void (*run)(void *), void *argument) {
  try {
    run(argument);
  } catch (...) {
    terminate();
  }
}

extern "C" void call_and_then(void (*run)(), void (*finally)(int *state, bool has_returned) noexcept, int *state) {
  bool has_returned = false;
  auto finish = [&] { finally(state, has_returned); };
  struct Scope {
    decltype(finish) &end;
    ~Scope() { end(); }
  } scope{finish};
  run();
  has_returned = true;
}
