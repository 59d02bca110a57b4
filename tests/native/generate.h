// Seeded inputs. Each call stands in a statement of its own, or in a braced list, so that the order is fixed.
#pragma once
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>

constexpr int ROUNDS = 2000;

// SplitMix64.
inline uint64_t random_bits() {
  static uint64_t state;
  uint64_t mixed = state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

inline int below(int bound) { return random_bits() % bound; }

template <class T> T one_of(std::initializer_list<T> choices) { return choices.begin()[below(choices.size())]; }

inline unsigned long long bits_of(double value) { return __builtin_bit_cast(uint64_t, value); }
inline unsigned long long bits_of(float value) { return __builtin_bit_cast(uint32_t, value); }

// Of any length, and often beside a power of two.
inline uint64_t random_integer() {
  uint64_t value = below(4) ? random_bits() : 1ull << 63;
  value >>= below(64);
  value += below(3) - 1;
  return below(2) ? value : -value;
}

inline double random_double() {
  double sign = below(2) ? 1 : -1, whole = below(2000);
  switch (below(7)) {
  case 0: return sign * one_of<double>({0, 0.5, 1, 2, 9.5, 999999.25, 1e-5, 1e22, 0x1p-1074, 0x1p-1022, 0x1p-149, 0x1p-126,
                                        __DBL_MAX__, __FLT_MAX__, __builtin_inf(), __builtin_nan("")});
  case 1: return sign * whole / (1 << below(12));
  case 2: return sign * whole / 1000;
  case 3: return __builtin_bit_cast(double, random_bits() & ~(1ull << 52));
  case 4: return __builtin_bit_cast(float, uint32_t(random_bits()) & ~(1u << 23));
  default: return whole = random_bits() >> 11, sign * whole * 0x1p-43 / (1 << below(20));
  }
}

// A text that grows.
struct Text {
  char bytes[2048] = "";
  void add(const char *more) { strcat(bytes, more); }
  void add(char more) { strncat(bytes, &more, 1); }
  void add_one_of(std::initializer_list<const char *> choices) { add(one_of(choices)); }
  void add_some_of(const char *alphabet, int count) {
    while (count--) add(alphabet[below(strlen(alphabet))]);
  }
};
