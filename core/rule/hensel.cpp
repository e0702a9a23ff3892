#include "core/rule/hensel.hpp"

#include <algorithm>
#include <bit>

#include "core/rule/life_map.hpp"

namespace lightcone {
namespace {

// An example of each letter. Its digits are the neighbours, clockwise from north.
struct Shapes {
  std::string_view letters;
  std::array<std::uint8_t, 13> examples;
};

// Five to seven neighbours take the letter of the dead ones.
constexpr std::array<Shapes, 5> shapes{{
    {"", {}},
    {"ce", {0b01000000, 0b10000000}},
    {"aceikn", {0b11000000, 0b01010000, 0b10100000, 0b10001000, 0b10010000, 0b01000100}},
    {"aceijknqry",
     {0b11100000, 0b01010100, 0b10101000, 0b11000001, 0b11000010, 0b10100100, 0b11010000, 0b11000100,
      0b11001000, 0b10010100}},
    {"aceijknqrtwyz",
     {0b11110000, 0b01010101, 0b10101010, 0b11011000, 0b11001010, 0b11010010, 0b11010001, 0b11100100,
      0b11101000, 0b11001001, 0b11000110, 0b11010100, 0b11001100}},
}};

constexpr unsigned all_neighbours = neighbours_of(Neighbourhood::moore);

unsigned cells_of(unsigned example) {
  unsigned cells = 0;
  for (const int cell : {0, 3, 6, 7, 8, 5, 2, 1}) {
    cells |= (example & 1) << cell;
    example >>= 1;
  }
  return cells;
}

std::array<std::uint8_t, arrangements> index_all_shapes() {
  std::array<std::uint8_t, arrangements> indexes{};
  for (const Shapes& family : shapes) {
    for (std::size_t index = 0; index < family.letters.size(); ++index) {
      unsigned cells = cells_of(family.examples[index]);
      for (int turn = 0; turn < 4; ++turn, cells = turned(cells)) {
        indexes[cells] = indexes[mirrored(cells)] = static_cast<std::uint8_t>(index);
      }
    }
  }
  return indexes;
}

}  // namespace

std::string_view hensel_letters(int count) { return shapes.at(std::min(count, 8 - count)).letters; }

int hensel_index(unsigned cells) {
  static const std::array<std::uint8_t, arrangements> indexes = index_all_shapes();
  const unsigned live = cells & all_neighbours;
  return indexes[std::popcount(live) <= 4 ? live : live ^ all_neighbours];
}

}  // namespace lightcone
