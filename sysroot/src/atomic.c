// What Clang calls for a `std::atomic` that is too large for an instruction. One lock serves all of them.
#include <pthread.h>
#include <string.h>

// In C these names are Clang's own.
#define NAMED(name) __asm__("__atomic_" name)
void load(size_t size, const void *object, void *result, int order) NAMED("load");
void store(size_t size, void *object, const void *value, int order) NAMED("store");
void exchange(size_t size, void *object, const void *value, void *old, int order) NAMED("exchange");
bool compare_exchange(size_t size, void *object, void *expected, const void *value, int, int) NAMED("compare_exchange");
bool is_lock_free(size_t size, const void *object) NAMED("is_lock_free");

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void copy(void *to, const void *from, size_t size) {
  pthread_mutex_lock(&lock);
  memcpy(to, from, size);
  pthread_mutex_unlock(&lock);
}

void load(size_t size, const void *object, void *result, int) { copy(result, object, size); }
void store(size_t size, void *object, const void *value, int) { copy(object, value, size); }

void exchange(size_t size, void *object, const void *value, void *old, int) {
  pthread_mutex_lock(&lock);
  memcpy(old, object, size);
  memcpy(object, value, size);
  pthread_mutex_unlock(&lock);
}

bool compare_exchange(size_t size, void *object, void *expected, const void *value, int, int) {
  pthread_mutex_lock(&lock);
  bool is_expected = !memcmp(object, expected, size);
  is_expected ? memcpy(object, value, size) : memcpy(expected, object, size);
  pthread_mutex_unlock(&lock);
  return is_expected;
}

bool is_lock_free(size_t size, const void *) { return size <= sizeof(void *) && !(size & (size - 1)); }
