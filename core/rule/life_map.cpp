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

bool LifeMap::unchanged_by(Orientation orientation) const {
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    if (next(oriented(cells, orientation)) != next(cells)) return false;
  }
  return true;
}

bool LifeMap::isotropic() const {
  return unchanged_by({.flip_x = true}) && unchanged_by({.transposed = true});
}

LifeMap LifeMap::as_stored(bool odd_generation) const {
  const unsigned before = background(odd_generation) ? arrangements - 1 : 0;
  const bool after = background(!odd_generation);
  return from(neighbourhood_, [&](unsigned cells) { return next(cells ^ before) != after; });
}

unsigned turned(unsigned cells) { return oriented(cells, {.flip_y = true, .transposed = true}); }

unsigned mirrored(unsigned cells) { return oriented(cells, {.flip_x = true}); }

unsigned oriented(unsigned cells, Orientation orientation) {
  // Swaps the cells of `some` with those that are `distance` further on.
  const auto swap = [&](unsigned some, int distance) {
    const unsigned differences = (cells ^ (cells >> distance)) & some;
    cells ^= differences | (differences << distance);
  };
  if (orientation.flip_x) swap(0b001'001'001, 2);
  if (orientation.flip_y) swap(0b000'000'111, 6);
  if (orientation.transposed) {
    swap(0b000'100'010, 2);
    swap(0b000'000'100, 4);
  }
  return cells;
}

}  // namespace lightcone
