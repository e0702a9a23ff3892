#pragma once

#include "core/kernel/simd/backend.hpp"
#include "core/kernel/simd/band_stepper.hpp"
#include "core/kernel/simd/band_transfer.hpp"
#include "core/kernel/simd/lattice_stepper.hpp"
#include "core/kernel/simd/square_stepper.hpp"
#include "core/kernel/simd/tile_transfer.hpp"
#include "core/kernel/simd/window_transfer.hpp"

namespace lightcone {

// `Isa` must be declared in an unnamed namespace, which gives all that is made from it internal linkage.
template <class Isa, int... Circuits>
constexpr SimdBackend make_backend(const char* name, std::integer_sequence<int, Circuits...> /*circuits*/) {
  using Vector = typename Isa::Vector;
  return {name,
          sizeof(Vector),
          Isa::ternary,
          BandTransfer<Isa>::load_bands,
          BandTransfer<Isa>::store_bands,
          {{BandStepper<Isa, RuleLogic<Isa, Vector, Circuits>>::step,
            SquareStepper<Isa, RuleLogic<Isa, Vector, Circuits>>::step,
            LatticeStepper<Isa, RuleLogic<Isa, Vector, Circuits>>::step}...},
          BandSweep<Isa>::run,
          LatticeSweep<Isa>::run,
          SquareTransfer<Isa>::template convert<true>,
          SquareTransfer<Isa>::template convert<false>,
          TileTransfer<Isa>::frame_tiles,
          TileTransfer<Isa>::commit_tiles,
          WindowTransfer<Isa>::read,
          WindowTransfer<Isa>::write};
}

inline constexpr auto all_circuits = std::make_integer_sequence<int, tuned_rule_count + 1>();

}  // namespace lightcone
