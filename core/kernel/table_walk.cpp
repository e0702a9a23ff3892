#include "core/kernel/table_walk.hpp"

#include <algorithm>
#include <bit>

#include "core/base/hash.hpp"

namespace lightcone {
namespace {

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

  std::uint8_t next(const std::uint8_t* cell) const {
    std::size_t node = 0;
    for (int level = 0; level < Levels; ++level) {
      const std::size_t state =
          std::min<std::size_t>(cell[offsets_[level]], states_ - 1);  // as Diagram::next
      node = edges_[level][node * states_ + state];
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

}  // namespace

void walk_row(const Diagram& diagram, const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
              std::int64_t width) {
  with_walk(diagram, stride, [=](const auto walk) {
    for (std::int64_t x = 0; x < width; ++x) next[x] = walk.next(cells + x);
  });
}

void PatchWalker::step(Patch& patch, int generations) {
  const auto pair_at = [&](int x, int y) {
    return ((patch[y] >> (8 * x)) & low_bits(32)) | (patch[y + 1] >> (8 * x)) << 32;
  };

  // The 6x6 cells a generation before the last, as two overlapping columns of pairs.
  Pair before[3][2];
  for (int y = 0; y < 3; ++y) {
    if (generations == 1) {
      for (int x = 0; x < 2; ++x) before[y][x] = pair_at(1 + 2 * x, 1 + 2 * y);
      continue;
    }
    Pair middles[3];
    for (int x = 0; x < 3; ++x) middles[x] = middle_of(pair_at(2 * x, 2 * y), pair_at(2 * x, 2 * y + 2));
    for (int x = 0; x < 2; ++x) before[y][x] = middles[x] | middles[x + 1] << 16;
  }
  for (int y = 0; y < 2; ++y) {
    const Pair after = middle_of(before[y][0], before[y + 1][0]) | middle_of(before[y][1], before[y + 1][1])
                                                                       << 16;
    patch[2 + 2 * y] = after << 16;
    patch[3 + 2 * y] = after >> 16;
  }
}

inline PatchWalker::Pair PatchWalker::middle_of(Pair upper, Pair lower) {
  Window& window = windows_.as<Window>()[sum_of_products(upper, lower) >> (64 - index_bits)];
  if (((window.upper ^ upper) | (window.lower ^ lower)) != 0) window = {upper, lower, walk(upper, lower)};
  return window.middle;
}

PatchWalker::Pair PatchWalker::walk(Pair upper, Pair lower) const {
  const auto cells = std::bit_cast<std::array<std::uint8_t, 16>>(std::array{upper, lower});
  Pair middle = 0;
  with_walk(diagram_, 4, [&](const auto& by) {
    for (const int place : {0, 1, 4, 5}) middle |= Pair{by.next(&cells[5 + place])} << (8 * place);
  });
  return middle;
}

}  // namespace lightcone
