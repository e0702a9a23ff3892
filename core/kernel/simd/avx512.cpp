#include "core/kernel/simd/make_backend.hpp"

namespace lightcone {
namespace {

struct Isa {
  using Vector = xsimd::batch<std::uint64_t, xsimd::avx512f>;
  static constexpr bool ternary = true;

  // xsimd has no three-input logic, and compilers fuse only some of it.
  template <std::uint8_t Table>
  LIGHTCONE_INLINE static Vector gate(Vector a, Vector b, Vector c) {
    return _mm512_ternarylogic_epi64(a, b, c, Table);
  }
};

}  // namespace

extern constexpr SimdBackend avx512_backend = make_backend<Isa>("avx512", all_circuits);

}  // namespace lightcone
