#include "core/kernel/catalog.hpp"

#include <array>

#include "core/base/error.hpp"
#include "core/kernel/alternating_kernel.hpp"
#include "core/kernel/byte_kernel.hpp"
#include "core/kernel/circuit_kernel.hpp"
#include "core/kernel/word_kernel.hpp"

namespace lightcone {

std::span<const KernelMaker> kernel_catalog() {
  static constexpr std::array catalog{
      KernelMaker{"tuned", true, make_tuned_kernel},
      KernelMaker{"generic", true, make_generic_kernel},
      KernelMaker{"word", false, make_word_kernel},
      KernelMaker{"byte", false, make_byte_kernel},
  };
  return catalog;
}

std::unique_ptr<Kernel> make_kernel(const Rule& rule, const SimdBackend& simd) {
  if (rule.next({}) != 0) {
    const Rule even(rule.map().as_stored(false));
    const Rule odd(rule.map().as_stored(true));
    if (even == odd) return make_kernel(even, simd);
    return make_alternating_kernel(make_kernel(even, simd), make_kernel(odd, simd));
  }
  for (const KernelMaker& maker : kernel_catalog()) {
    if (std::unique_ptr<Kernel> kernel = maker.make(rule, simd)) return kernel;
  }
  throw InputError("no kernel can run the rule " + rule.name());
}

}  // namespace lightcone
