#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/base/placement.hpp"
#include "core/rule/birth_survival.hpp"
#include "core/rule/neighbourhood.hpp"

namespace lightcone {

// Whether a cell is live in the next generation, for each arrangement of live cells in its 3x3
// square. Every two-state rule is one, and Generations and History rules are built on one.
class LifeMap {
 public:
  // is_live(cells) is asked about the centre and the neighbours alone.
  template <class IsLive>
  static LifeMap from(Neighbourhood neighbourhood, IsLive is_live) {
    LifeMap map;
    map.neighbourhood_ = neighbourhood;
    for (unsigned cells = 0; cells < arrangements; ++cells) {
      const bool live = is_live(cells & (neighbours_of(neighbourhood) | centre_bit));
      map.bits_[cells / 64] |= std::uint64_t{live} << (cells % 64);
    }
    return map;
  }

  static LifeMap from_counts(BirthSurvival counts, Neighbourhood neighbourhood = Neighbourhood::moore);

  // `cells` has a bit for each live cell: see neighbourhood.hpp.
  bool next(unsigned cells) const { return ((bits_[cells / 64] >> (cells % 64)) & 1) != 0; }

  Neighbourhood neighbourhood() const { return neighbourhood_; }

  // Where only the number of live neighbours matters.
  std::optional<BirthSurvival> counts() const;

  bool unchanged_by(Orientation orientation) const;

  // Whether it is the same after any rotation or reflection of the square.
  bool isotropic() const;

  // Under B0 empty space is live: always with S8, and otherwise at odd generations.
  bool background(bool odd_generation) const { return next(0) && (odd_generation || next(arrangements - 1)); }

  // Cells are stored as their difference from the background. This is the map that steps those
  // from an odd or an even generation. It has no B0.
  LifeMap as_stored(bool odd_generation) const;

  friend bool operator==(const LifeMap&, const LifeMap&) = default;

 private:
  Neighbourhood neighbourhood_ = Neighbourhood::moore;
  std::array<std::uint64_t, arrangements / 64> bits_{};
};

// A set of cells after a quarter turn clockwise, after swapping left and right, and laid down in any way.
unsigned turned(unsigned cells);
unsigned mirrored(unsigned cells);
unsigned oriented(unsigned cells, Orientation orientation);

}  // namespace lightcone
