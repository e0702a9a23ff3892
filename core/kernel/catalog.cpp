#include "core/kernel/catalog.hpp"

#include <array>

#include "core/kernel/byte_kernel.hpp"
#include "core/kernel/circuit_kernel.hpp"
#include "core/kernel/memo_kernel.hpp"
#include "core/kernel/program_kernel.hpp"
#include "core/kernel/word_kernel.hpp"
#include "lightcone/error.hpp"

namespace lightcone {

std::span<const KernelMaker> kernel_catalog() {
  static constexpr std::array catalog{
      KernelMaker{"tuned", true, make_tuned_kernel},
      KernelMaker{"memo", true, make_memo_kernel},
      KernelMaker{"generated", true, make_generated_kernel},
      KernelMaker{"generic", true, make_generic_kernel},
      KernelMaker{"interpreted", true, make_interpreted_kernel},
      KernelMaker{"word", false, make_word_kernel},
      KernelMaker{"byte", false, make_byte_kernel},
  };
  return catalog;
}

std::unique_ptr<Kernel> make_kernel(const Rule& rule, const SimdBackend& simd) {
  // With a background that is always live, the stored cells may follow a rule with a kernel of its own.
  const Rule stored = rule.as_stored(false) == rule.as_stored(true) ? rule.as_stored(false) : rule;
  for (const KernelMaker& maker : kernel_catalog()) {
    if (std::unique_ptr<Kernel> kernel = maker.make(stored, simd)) return kernel;
  }
  throw InputError("no kernel can run the rule " + rule.name());
}

}  // namespace lightcone
