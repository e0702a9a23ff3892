#include "core/kernel/simd/make_backend.hpp"

namespace lightcone {
namespace {

struct Isa : BinaryGates {
  using Vector = xsimd::batch<std::uint64_t, xsimd::avx2>;
};

}  // namespace

extern constexpr SimdBackend avx2_backend = make_backend<Isa>("avx2", all_circuits);

}  // namespace lightcone
