#include "core/kernel/simd/make_backend.hpp"

namespace lightcone {
namespace {

struct Isa : BinaryGates {
  using Vector = xsimd::batch<std::uint64_t, xsimd::sse2>;
};

}  // namespace

extern constexpr SimdBackend sse2_backend = make_backend<Isa>("sse2", all_circuits);

}  // namespace lightcone
