#include "core/kernel/kernel.hpp"

#include "lightcone/error.hpp"

namespace lightcone {

Kernel::~Kernel() = default;

void Kernel::step_squares(std::span<Square> squares, int generations, Pages& scratch) const {
  constexpr Rect area{0, 0, square_side, square_side};
  for (std::size_t first = 0; first < squares.size(); first += planes_) {
    const Bitmap cells = bitmap_of(&squares[first], planes_);
    step({.source = cells, .area = area, .target = cells, .keep = area}, generations, scratch);
  }
}

void Kernel::step_lattice(Lattice& /*lattice*/, int /*generations*/, Pages& /*scratch*/) const {
  throw UsageError("a sweep needs a rule that is a circuit");
}

}  // namespace lightcone
