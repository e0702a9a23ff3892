#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/kernel/kernel.hpp"
#include "core/kernel/simd.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

struct KernelMaker {
  std::string_view name;
  bool uses_simd;

  // Null where this kernel cannot run the rule.
  std::unique_ptr<Kernel> (*make)(const Rule& rule, const SimdBackend& simd);
};

// Every kernel, fastest first. The tests check each against the naive stepper, and
// lightcone-bench times each.
std::span<const KernelMaker> kernel_catalog();

// The first in the catalog that can run the rule.
std::unique_ptr<Kernel> make_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
