#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lightcone {

// The cells of a 3x3 square are numbered in reading order. A set of them is a mask of these bits.
//
//     0 1 2
//     3 4 5
//     6 7 8
inline constexpr int square_cells = 9;
inline constexpr int centre_cell = 4;
inline constexpr unsigned centre_bit = 1U << centre_cell;
inline constexpr unsigned arrangements = 1U << square_cells;

// The state of each cell of a 3x3 square.
using SquareStates = std::array<std::uint8_t, square_cells>;

// The value is the mask of the neighbours. Hexagons are squares that ignore north-east and south-west.
enum class Neighbourhood : unsigned {
  moore = 0b111'101'111,
  hexagonal = 0b110'101'011,
  von_neumann = 0b010'101'010,
  one_dimensional = 0b000'101'000,
};

constexpr unsigned neighbours_of(Neighbourhood neighbourhood) { return static_cast<unsigned>(neighbourhood); }

constexpr std::string_view name_of(Neighbourhood neighbourhood) {
  switch (neighbourhood) {
    case Neighbourhood::hexagonal: return "hexagonal";
    case Neighbourhood::von_neumann: return "von Neumann";
    case Neighbourhood::one_dimensional: return "one-dimensional";
    default: return "Moore";
  }
}

}  // namespace lightcone
