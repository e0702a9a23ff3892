#include "core/kernel/catalog.hpp"

#include <array>

#include "core/base/error.hpp"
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
  for (const KernelMaker& maker : kernel_catalog()) {
    if (std::unique_ptr<Kernel> kernel = maker.make(rule, simd)) return kernel;
  }
  throw InputError("no kernel can run the rule " + rule.name());
}

}  // namespace lightcone
