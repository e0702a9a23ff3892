#include "core/rule/table/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/formats/text.hpp"
#include "core/rule/life_map.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

struct Group {
  std::string_view name;
  int turns;
  bool mirror;
};

// Those that a neighbourhood has are the ones whose turns divide its ring.
constexpr Group groups[] = {
    {"none", 1, false},          {"rotate2", 2, false},           {"rotate3", 3, false},
    {"rotate4", 4, false},       {"rotate6", 6, false},           {"rotate8", 8, false},
    {"reflect", 1, true},        {"reflect_horizontal", 1, true}, {"rotate4reflect", 4, true},
    {"rotate6reflect", 6, true}, {"rotate8reflect", 8, true},     {"permute", 1, false},
};

bool fits(const Group& group, int ring) {
  if (group.name == "reflect") return ring == 2;
  if (group.name == "reflect_horizontal") return ring % 4 == 0;
  return ring % group.turns == 0;
}

std::vector<std::vector<int>> images_of(const Group& group, int ring) {
  std::vector<std::vector<int>> images;
  for (int turn = 0; turn < group.turns * (group.mirror ? 2 : 1); ++turn) {
    std::vector<int>& image = images.emplace_back(1, 0);
    // North stays where it is in a mirror; in one dimension there is no north, and the two swap.
    const int start = turn * ring / group.turns + (turn >= group.turns && ring == 2 ? 1 : 0);
    for (int place = 0; place < ring; ++place) {
      image.push_back(1 + (start + (turn < group.turns ? place : ring - place)) % ring);
    }
  }
  return images;
}

bool includes(const Symmetry& symmetry, const std::vector<int>& cells, Orientation orientation) {
  std::vector<int> image;
  for (const int cell : cells) {
    const auto moved = std::ranges::find(cells, std::countr_zero(oriented(1U << cell, orientation)));
    if (moved == cells.end()) return false;
    image.push_back(static_cast<int>(moved - cells.begin()));
  }
  return symmetry.any_order || std::ranges::count(symmetry.images, image) != 0;
}

}  // namespace

std::vector<int> input_cells(Neighbourhood neighbourhood) {
  if (neighbourhood == Neighbourhood::one_dimensional) return {centre_cell, 3, 5};
  std::vector<int> cells{centre_cell};
  for (const int cell : {1, 2, 5, 8, 7, 6, 3, 0}) {
    if (((neighbours_of(neighbourhood) >> cell) & 1) != 0) cells.push_back(cell);
  }
  return cells;
}

Symmetry Symmetry::parse(std::string_view name, Neighbourhood neighbourhood) {
  const std::vector<int> cells = input_cells(neighbourhood);
  const int ring = static_cast<int>(cells.size()) - 1;
  std::vector<std::string_view> choices;
  for (const Group& group : groups) {
    if (!fits(group, ring)) continue;
    choices.push_back(group.name);
    if (group.name != lower_case(name)) continue;
    Symmetry symmetry{group.name, group.name == "permute", images_of(group, ring)};
    for (int bits = 0; bits < 8; ++bits) {
      const Orientation orientation{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
      if (includes(symmetry, cells, orientation)) symmetry.orientations.push_back(orientation);
    }
    return symmetry;
  }
  throw InputError(fmt::format("the {} neighbourhood has no symmetries {}: choose from {}",
                               name_of(neighbourhood), excerpt(name), fmt::join(choices, ", ")));
}

}  // namespace lightcone
