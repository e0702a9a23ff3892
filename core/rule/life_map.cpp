#include "core/rule/life_map.hpp"

#include <bit>

namespace lightcone {

LifeMap LifeMap::from_counts(BirthSurvival counts, Neighbourhood neighbourhood) {
  return from(neighbourhood, [counts](unsigned cells) {
    return counts.next((cells & centre_bit) != 0, std::popcount(cells & ~centre_bit));
  });
}

std::optional<BirthSurvival> LifeMap::counts() const {
  BirthSurvival counts;
  unsigned cells = 0;
  unsigned unused = neighbours_of(neighbourhood_);
  for (int count = 0;; ++count) {
    counts.birth |= unsigned{next(cells)} << count;
    counts.survival |= unsigned{next(cells | centre_bit)} << count;
    if (unused == 0) break;
    cells |= std::bit_floor(unused);
    unused &= ~cells;
  }
  if (*this != from_counts(counts, neighbourhood_)) return std::nullopt;
  return counts;
}

bool LifeMap::isotropic() const {
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    if (next(turned(cells)) != next(cells) || next(mirrored(cells)) != next(cells)) return false;
  }
  return true;
}

LifeMap LifeMap::as_stored(bool odd_generation) const {
  const unsigned before = background(odd_generation) ? arrangements - 1 : 0;
  const bool after = background(!odd_generation);
  return from(neighbourhood_, [&](unsigned cells) { return next(cells ^ before) != after; });
}

unsigned turned(unsigned cells) {
  unsigned result = 0;
  for (int cell = 0; cell < square_cells; ++cell) {
    result |= ((cells >> cell) & 1) << (3 * (cell % 3) + 2 - cell / 3);
  }
  return result;
}

unsigned mirrored(unsigned cells) {
  constexpr unsigned left = 0b001'001'001;
  return ((cells & left) << 2) | (cells & (left << 1)) | ((cells >> 2) & left);
}

}  // namespace lightcone
