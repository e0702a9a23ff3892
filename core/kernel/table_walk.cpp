#include "core/kernel/table_walk.hpp"

#include <algorithm>

namespace lightcone {
namespace {

// A state that the table lacks counts as its last.
std::uint8_t known(std::uint8_t state, std::size_t states) {
  return std::min(state, static_cast<std::uint8_t>(states - 1));
}

// With the number of levels known, each walk is a few loads in a row, and many overlap.
template <int Levels>
class Walk {
 public:
  Walk(const Diagram& diagram, std::int64_t stride) : states_(diagram.states) {
    for (int level = 0; level < Levels; ++level) {
      edges_[level] = diagram.levels[level].next.data();
      offsets_[level] = (diagram.levels[level].cell / 3 - 1) * stride + diagram.levels[level].cell % 3 - 1;
    }
  }

  template <bool AllKnown>
  std::uint8_t next(const std::uint8_t* cell) const {
    std::size_t node = 0;
    for (int level = 0; level < Levels; ++level) {
      const std::uint8_t state = cell[offsets_[level]];
      node = edges_[level][node * states_ + (AllKnown ? state : known(state, states_))];
    }
    return static_cast<std::uint8_t>(node | (*cell & -(node / Diagram::unchanged)));
  }

 private:
  std::array<const std::uint32_t*, Levels> edges_;
  std::array<std::int64_t, Levels> offsets_;
  std::size_t states_;
};

// For a table that has no levels.
class Search {
 public:
  Search(const TransitionList& list, std::int64_t stride) : list_(list), stride_(stride) {}

  template <bool AllKnown>
  std::uint8_t next(const std::uint8_t* cell) const {
    SquareStates square;
    for (int y = 0; y < 3; ++y) std::copy_n(cell + (y - 1) * stride_ - 1, 3, &square[3 * y]);
    return square == SquareStates{} ? 0 : list_.next(square);
  }

 private:
  const TransitionList& list_;
  std::int64_t stride_;
};

template <class Call>
void with_walk(const Diagram& diagram, std::int64_t stride, Call call) {
  if (diagram.list) return call(Search(*diagram.list, stride));
  switch (diagram.levels.size()) {
    case 3: return call(Walk<3>(diagram, stride));
    case 5: return call(Walk<5>(diagram, stride));
    case 7: return call(Walk<7>(diagram, stride));
    default: return call(Walk<9>(diagram, stride));
  }
}

// Rows are stored whole, since a word that is read just after its bytes were written has to wait.
template <int Margin, class Walk>
void step_within(const Walk& walk, const Patch& from, Patch& to) {
  const auto* const cells = reinterpret_cast<const std::uint8_t*>(from.data());
  for (int y = Margin; y < patch_side - Margin; ++y) {
    std::uint64_t row = 0;
#pragma GCC unroll 8
    for (int x = Margin; x < patch_side - Margin; ++x)
      row |= std::uint64_t{walk.template next<true>(cells + y * patch_side + x)} << (8 * x);
    to[y] = row;
  }
}

}  // namespace

void walk_row(const Diagram& diagram, const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
              std::int64_t width) {
  with_walk(diagram, stride, [=](const auto walk) {
    for (std::int64_t x = 0; x < width; ++x) next[x] = walk.template next<false>(cells + x);
  });
}

void walk_patches(const Diagram& diagram, std::span<Patch> patches, int generations) {
  with_walk(diagram, patch_side, [=, states = diagram.states](const auto walk) {
    for (Patch& patch : patches) {
      for (std::uint8_t& state : std::span(reinterpret_cast<std::uint8_t*>(&patch), sizeof patch))
        state = known(state, states);
      Patch halfway;
      step_within<1>(walk, patch, halfway);
      if (generations == 2) {
        step_within<2>(walk, halfway, patch);
      } else {
        std::copy_n(&halfway[1], patch_side - 2, &patch[1]);
      }
    }
  });
}

}  // namespace lightcone
