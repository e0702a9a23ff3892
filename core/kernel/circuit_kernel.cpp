#include "core/kernel/circuit_kernel.hpp"

#include "core/kernel/simd/backend.hpp"

namespace lightcone {
namespace {

class CircuitKernel final : public Kernel {
 public:
  CircuitKernel(BirthSurvival counts, const SimdBackend& simd, int circuit)
      : Kernel(1, 1), counts_(counts), polynomial_(counts), simd_(simd), steppers_(simd.circuits[circuit]) {}

  std::optional<BirthSurvival> birth_survival() const override { return counts_; }

  bool takes_seams() const override { return true; }
  bool takes_transposed() const override { return true; }  // counts are the same either way

  void step(const Block& block, int generations, Pages& scratch) const override {
    Bands bands(block, simd_.vector_bytes);
    scratch.grow(bands.bytes());
    bands.place(scratch.as<std::uint8_t>());
    simd_.load_bands(block, bands);
    steppers_.step_bands(bands, generations, polynomial_);
    simd_.store_bands(bands, block);
  }

  void step_squares(std::span<Square> squares, int generations, Pages& /*scratch*/) const override {
    steppers_.step_squares(squares.data(), squares.size(), generations, polynomial_);
  }

  void step_lattice(Lattice& lattice, int generations, Pages& /*scratch*/) const override {
    steppers_.step_lattice(lattice, generations, polynomial_);
  }

 private:
  BirthSurvival counts_;
  RulePolynomial polynomial_;
  const SimdBackend& simd_;
  CircuitSteppers steppers_;
};

}  // namespace

std::unique_ptr<Kernel> make_tuned_kernel(const Rule& rule, const SimdBackend& simd) {
  const std::optional<BirthSurvival> counts = rule.birth_survival();
  if (!counts || find_tuned_rule(*counts) == tuned_rule_count) return nullptr;
  return std::make_unique<CircuitKernel>(*counts, simd, find_tuned_rule(*counts));
}

std::unique_ptr<Kernel> make_generic_kernel(const Rule& rule, const SimdBackend& simd) {
  const std::optional<BirthSurvival> counts = rule.birth_survival();
  return counts ? std::make_unique<CircuitKernel>(*counts, simd, tuned_rule_count) : nullptr;
}

}  // namespace lightcone
