#pragma once

// The Warp of core/engines/cuda/warp.hpp on the host. Each lane is a coroutine that runs until it
// must meet the others, so GPU code that lacks a `sync` reads stale memory here too.

#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "core/engines/cuda/warp.hpp"
#include "core/kernel/circuit.hpp"

namespace lightcone::test {

class HostWarp {
 public:
  using Word = gpu::Word;

  // Runs `body` on all 32 lanes.
  static void run(const std::function<void(HostWarp&)>& body, const std::function<bool()>& give_up);

  static constexpr bool ternary = true;

  template <std::uint8_t Table>
  static Word gate(Word a, Word b, Word c) {
    return select(a, gate_of_two<(Table >> 4)>(b, c), gate_of_two<Table & 15>(b, c));
  }

  int lane() const { return lane_; }
  static int index() { return 0; }
  static void keep_order() {}
  void sync();
  bool cancelled();

  template <class T>
  T from_lane(T value, int source) {
    static_assert(sizeof(T) <= sizeof(Message));
    std::memcpy(static_cast<void*>(&value), exchange(&value, sizeof(T), source), sizeof(T));
    return value;
  }

  template <class T>
  static T load(const T* source) {
    return *source;
  }
  template <class T>
  static void store(T* target, const T& value) {
    *target = value;
  }

  // There is no other warp to wait for, so the count must have been reached.
  void wait_for(const Word* counter, Word count);
  void signal(Word* counter);

  static void add(std::uint64_t* total, std::uint64_t value) { *total += value; }
  static void raise(int* most, int value) { *most = std::max(*most, value); }
  static void lower(int* least, int value) { *least = std::min(*least, value); }

  static int count_bits(Word word) { return std::popcount(word); }
  static int lowest_bit(Word word) { return std::countr_zero(word); }
  static int highest_bit(Word word) { return gpu::word_bits - 1 - std::countl_zero(word); }

 private:
  using Message = std::array<std::uint64_t, 3>;
  struct Shared;

  HostWarp(Shared& shared, int lane) : shared_(&shared), lane_(lane) {}

  static Word select(Word where, Word yes, Word no) { return (where & yes) | (~where & no); }

  template <int Table>
  static Word gate_of_two(Word b, Word c) {
    constexpr auto row = [](int index) { return Word{0} - ((Table >> index) & 1); };
    return select(b, select(c, row(3), row(2)), select(c, row(1), row(0)));
  }

  const void* exchange(const void* value, std::size_t bytes, int source);

  Shared* shared_;
  int lane_;
};

}  // namespace lightcone::test
