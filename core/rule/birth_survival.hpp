#pragma once

#include <cstdint>

namespace lightcone {

// Bit n of a mask: the cell is live in the next generation when it has n live neighbours.
struct BirthSurvival {
  std::uint16_t birth = 0;
  std::uint16_t survival = 0;

  constexpr bool next(bool alive, int neighbours) const {
    return (((alive ? survival : birth) >> neighbours) & 1) != 0;
  }

  friend constexpr bool operator==(BirthSurvival, BirthSurvival) = default;
};

inline constexpr BirthSurvival conways_life{0b1000, 0b1100};

}  // namespace lightcone
