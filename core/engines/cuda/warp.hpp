#pragma once

// GPU code is written against a Warp: 32 lanes that run one function side by side. cuda_warp.cuh
// has the real one, and the tests have one that runs the same code on the host, a lane at a time.
//
// A Warp is also the `Gates` of circuit.hpp, and has:
//
//     lane(), index()               this lane's number, and the warp's among those of the launch
//     from_lane(value, lane)        the value that the other lane passes; lanes count modulo 32
//     sync()                        lets each lane read what the others have written
//     keep_order()                  stops the compiler from starting later work early
//     cancelled()                   whether the host has asked the launch to give up
//     load(group), store(group, v)  memory that other warps write during the launch
//     wait_for(counter, n), signal(counter)   order such memory between warps
//     add, raise, lower             atomic sum, maximum and minimum
//     count_bits, lowest_bit, highest_bit
//
// All lanes must call `from_lane`, `sync`, `cancelled`, `wait_for` and `signal` together.

#include <cstdint>

#include "core/base/geometry.hpp"

#ifdef __CUDACC__
#define LIGHTCONE_DEVICE __device__ __forceinline__
#define LIGHTCONE_DEVICE_CALL __device__ __noinline__
#define LIGHTCONE_UNROLL _Pragma("unroll")  // an array stays in registers only with constant indexes
#define LIGHTCONE_UNROLL_BY_8 _Pragma("unroll 8")
#define LIGHTCONE_ROLLED _Pragma("unroll 1")
#else
#define LIGHTCONE_DEVICE inline
#define LIGHTCONE_DEVICE_CALL inline
#define LIGHTCONE_UNROLL
#define LIGHTCONE_UNROLL_BY_8
#define LIGHTCONE_ROLLED
#endif

namespace lightcone::gpu {

using Word = std::uint32_t;

inline constexpr int lanes = 32;
inline constexpr int word_bits = 32;

// Bits 0 to count - 1, for any count.
constexpr Word bits_below(int count) {
  return count <= 0 ? 0 : count >= word_bits ? ~Word{0} : (Word{1} << count) - 1;
}

// The bits b for which first <= b * stride < end.
constexpr Word strided_bits(int first, int end, int stride) {
  return bits_below((end + stride - 1) / stride) & ~bits_below((first + stride - 1) / stride);
}

// For a count of 0 or more.
constexpr Word rotate_right(Word word, int count) { return word >> (count & 31) | word << (-count & 31); }

// Combines the values of all lanes, and gives the result to each.
template <class Warp, class T, class Combine>
LIGHTCONE_DEVICE T reduce(Warp& warp, T value, Combine combine) {
  for (int distance = 1; distance < lanes; distance *= 2) {
    value = combine(value, warp.from_lane(value, warp.lane() ^ distance));
  }
  return value;
}

// The population and box of some cells, measured from the grid's top left.
struct Tally {
  std::uint64_t population = 0;
  int left = INT32_MAX;
  int top = INT32_MAX;
  int right = 0;
  int bottom = 0;

  // Bit b of `cells` is column x + b * stride of row y.
  template <class Warp>
  LIGHTCONE_DEVICE void add(Word cells, int x, int y, int stride) {
    if (cells == 0) return;
    *this = *this + Tally{static_cast<std::uint64_t>(Warp::count_bits(cells)),
                          x + Warp::lowest_bit(cells) * stride, y, x + Warp::highest_bit(cells) * stride + 1,
                          y + 1};
  }

  constexpr Rect box() const { return Rect::between(left, top, right, bottom); }

  friend constexpr Tally operator+(const Tally& a, const Tally& b) {
    return {a.population + b.population, std::min(a.left, b.left), std::min(a.top, b.top),
            std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
  }
};

template <class Warp, class T>
LIGHTCONE_DEVICE T sum_of_lanes(Warp& warp, T value) {
  return reduce(warp, value, [](const T& a, const T& b) { return a + b; });
}

}  // namespace lightcone::gpu
