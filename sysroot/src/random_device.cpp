// libc++'s std::random_device reads /dev/urandom. This one gives the runtime's numbers, which are the same in every run.
#include <random>

unsigned next_entropy(void*) __asm__("_ZNSt13random_device9_M_getvalEv");

_LIBCPP_BEGIN_NAMESPACE_STD
random_device::random_device(const string&) {}
random_device::~random_device() {}
unsigned random_device::operator()() { return next_entropy(this); }
double random_device::entropy() const noexcept { return 0; }
_LIBCPP_END_NAMESPACE_STD
