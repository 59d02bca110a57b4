// Loops that Clang vectorises, vector types, small structs of floats, and wide integers.
#include <algorithm>
#include <bit>
#include <cmath>
#include <coroutine>
#include <cstdint>
#include <cstdio>
#include <numeric>

#define KEPT [[gnu::noinline]]
constexpr int N = 133;
uint8_t bytes[N], others[N];
int16_t shorts[N];
int ints[N], order[N];
int64_t longs[N];
float floats[N];
double doubles[N];
const int *pointers[N];

KEPT void fill(unsigned seed) {
  for (unsigned i = 0; i < N; i++) {
    unsigned x = (i + seed) * 2654435761u;
    bytes[i] = x >> 24, others[i] = x >> 11, shorts[i] = x >> 9, ints[i] = int(x) >> 12;
    order[i] = i * 5 % N, longs[i] = int64_t(int(x)) * 1000, floats[i] = int(x >> 24) * 0.25f - 20;
  }
}

KEPT uint64_t checksum(const void *data, size_t size) {
  uint64_t sum = 0;
  for (size_t i = 0; i < size; i++) sum += static_cast<const uint8_t *>(data)[i] * (i + 1);
  return sum;
}
#define SHOW(array) std::printf(#array " %llu\n", (unsigned long long)checksum(array, sizeof array))

KEPT void reductions(int n) {
  int least = 1 << 30, distance = 0, last = -1, bits = 0;
  unsigned product = 1;
  bool any = false;
  for (int i = 0; i < n; i++) least = std::min(least, ints[i]);
  for (int i = 0; i < n; i++) distance += std::abs(bytes[i] - others[i]);
  for (int i = 0; i < n; i++) product *= unsigned(ints[i]) | 1;
  for (int i = 0; i < n; i++) any |= shorts[i] > 32000;
  for (int i = 0; i < n; i++) last = ints[i] > 400000 ? i : last;
  for (int i = 0; i < n; i++) bits += std::popcount(unsigned(ints[i]));
  std::printf("%d %d %u %d %d %d\n", least, distance, product, any, last, bits);
  std::printf("%td %td %lld\n", std::count(bytes, bytes + n, 7), std::find(bytes, bytes + N, bytes[90]) - bytes,
              std::accumulate(longs, longs + n, 0ll));
}

KEPT void maps(int n) {
  for (int i = 0; i < n; i++) bytes[i] = std::min(bytes[i] + others[i], 255);
  for (int i = 0; i < n; i++) shorts[i] = std::clamp(shorts[i] - ints[i] % 9000, -32768, 32767);
  for (int i = 0; i < n; i++) longs[i] = std::rotl(__builtin_bswap64(longs[i]), i);
  for (int i = 0; i < n; i++) doubles[i] = std::floor(std::fabs(floats[i]) * 1.5) + ints[i];
  for (int i = 0; i < n; i++) pointers[i] = &ints[order[i]];
  for (int i = 0; i < n; i++) floats[i] += *pointers[i] % 16;
  for (int i = 0; i < n; i++)
    if (others[i] & 1) order[i] = (ints[i] > 0) - (ints[i] < 0);
  for (int i = 0; i < n / 2; i++) std::swap(ints[2 * i], ints[2 * i + 1]);
  std::reverse(others, others + n);
  SHOW(bytes), SHOW(others), SHOW(shorts), SHOW(ints), SHOW(order), SHOW(longs), SHOW(floats), SHOW(doubles);
}

struct Point { float x, y; };
struct Point3 { float x, y, z; };
KEPT Point turned(Point a, Point b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
KEPT Point3 scaled(Point3 a, float by) { return {a.x * by, a.y * by, a.z * by}; }

using Bytes = uint8_t __attribute__((ext_vector_type(16)));
using Flags = bool __attribute__((ext_vector_type(16)));
using Floats = float __attribute__((ext_vector_type(3)));
KEPT unsigned greater(Bytes a, Bytes b) { return std::bit_cast<uint16_t>(__builtin_convertvector(a > b, Flags)); }

KEPT void wide(__int128 a, unsigned __int128 b) {
  long long product;
  bool overflows = __builtin_mul_overflow((long long)a, (unsigned long long)b, &product);
  unsigned _BitInt(77) odd = b;
  std::printf("%llx %llx %a %a %d %llx %llx\n", (long long)(a / 1000000007), (long long)(b % (b >> 40)), double(a),
              float(b), overflows, (long long)(__int128(double(a) / 3) >> 40), (long long)(odd * odd / 13));
}

struct Generator {
  struct promise_type {
    float value;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(float next) { return value = next, std::suspend_always{}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

Generator orbit(Floats place, Point turn) {
  for (int i = 0; i < 3; i++) {
    place = place.zxy * 2 + turn.x;
    turn = turned(turn, turn);
    co_yield place[i];
  }
}

int main(int count, char **) {
  fill(count);
  reductions(N - count);
  maps(N - count);
  Point3 point = scaled({1, 2, floats[3]}, count + 2);
  std::printf("%g %g %g\n", point.x, point.y, point.z);
  Bytes a, b;
  for (int i = 0; i < 16; i++) a[i] = bytes[i], b[i] = others[i];
  std::printf("%x\n", greater(a, b));
  wide(-(__int128(longs[1] | 1) << 50) - count, (unsigned __int128)longs[2] << 64 | uint64_t(longs[3]));
  auto handle = orbit(Floats{1, 2, 3}, {0.5f, float(count)}).handle;
  for (handle(); !handle.done(); handle()) std::printf("%g\n", handle.promise().value);
  handle.destroy();
}
