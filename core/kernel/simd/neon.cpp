#include "core/kernel/simd/make_backend.hpp"

namespace lightcone {
namespace {

struct Isa : BinaryGates {
  using Vector = xsimd::batch<std::uint64_t, xsimd::neon64>;
};

}  // namespace

extern constexpr SimdBackend neon_backend = make_backend<Isa>("neon", all_circuits);

}  // namespace lightcone
