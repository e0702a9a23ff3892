#pragma once

#include <string_view>
#include <vector>

#include "core/base/placement.hpp"
#include "core/rule/neighbourhood.hpp"

namespace lightcone {

// The cells of the 3x3 square in the order of a transition: the centre, then the neighbours
// clockwise from north, or in one dimension west and east.
std::vector<int> input_cells(Neighbourhood neighbourhood);

// The ways in which a transition's neighbours may be rearranged.
struct Symmetry {
  // Throws an InputError where the neighbourhood has none of that name.
  static Symmetry parse(std::string_view name, Neighbourhood neighbourhood);

  std::string_view name;
  bool any_order = false;

  // For each input, the one that takes its place. Only the identity under `any_order`.
  std::vector<std::vector<int>> images;

  // Those of the grid's own that are among them.
  std::vector<Orientation> orientations;
};

}  // namespace lightcone
