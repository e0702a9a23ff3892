#pragma once

// The vocabulary that the vector algorithms share. Their `Isa` parameter is a set of gates (see
// BinaryGates) with the member type `Vector`, an xsimd batch of 64-bit lanes.

#include <cstdint>
#include <cstring>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "core/kernel/circuit.hpp"

namespace lightcone {

template <class Vector>
LIGHTCONE_INLINE Vector load(const void* address) {
  return Vector::load_unaligned(static_cast<const std::uint64_t*>(address));
}

// An object, so that a call cannot find xsimd's function of this name, which needs alignment.
inline constexpr auto store = [](void* address, auto vector) {
  vector.store_unaligned(static_cast<std::uint64_t*>(address));
};

// The compiler's own vectors, for shuffles and part-width words, which xsimd lacks or spells
// differently in each version.
template <std::size_t Bytes>
struct CompilerVector {
  using Type [[gnu::vector_size(Bytes)]] = std::uint64_t;
};

// Lane i of the result is lane First + Step * (i / Group) + Jump * (i % Group) of `low` and `high`
// laid end to end.
template <int First, int Step, int Group = 1, int Jump = 0, class Vector>
LIGHTCONE_INLINE Vector shuffle(Vector low, Vector high) {
  using Register = typename Vector::register_type;
  using Lanes = typename CompilerVector<sizeof(Register)>::Type;
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    return Vector(reinterpret_cast<Register>(__builtin_shufflevector(
        reinterpret_cast<Lanes>(Register(low)), reinterpret_cast<Lanes>(Register(high)),
        (First + Step * (Lane / Group) + Jump * (Lane % Group))...)));
  }
  (std::make_integer_sequence<int, Vector::size>());
}

// Each lane takes the value of the lane before it, or after it.
template <class Vector>
LIGHTCONE_INLINE Vector from_previous_lane(Vector value) {
  return shuffle<Vector::size - 1, 1>(value, value);
}

template <class Vector>
LIGHTCONE_INLINE Vector from_next_lane(Vector value) {
  return shuffle<1, 1>(value, value);
}

// The bits that are set in any lane.
template <class Vector, int Distance = Vector::size / 2>
LIGHTCONE_INLINE std::uint64_t any_lane(Vector value) {
  if constexpr (Distance == 0) {
    std::uint64_t first = 0;
    std::memcpy(&first, &value, sizeof first);
    return first;
  } else {
    return any_lane<Vector, Distance / 2>(value | shuffle<Distance, 1>(value, value));
  }
}

constexpr std::uint64_t in_each_byte(unsigned byte) { return byte * 0x0101010101010101U; }

}  // namespace lightcone
