#pragma once

#include <cstdint>
#include <vector>

#include "core/pattern/cells_builder.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

// What the cells of a file may be.
struct CellLimits {
  int states = 2;
  int planes = 1;
  std::uint64_t memory = 0;

  // These two throw an InputError.
  void require_state(std::uint64_t state) const;
  void require_bytes(double bytes) const;
};

// Where readers put cells, each at most once or always with the same state. Work is least row by
// row. Throws an InputError where the cells outgrow the memory allowed.
class Canvas {
 public:
  explicit Canvas(const CellLimits& limits) : limits_(limits), builder_(limits.planes) {}

  const CellLimits& limits() const { return limits_; }

  // Sets to state 1 the cells of `bits`, whose bit 0 is at `start`, a multiple of 64 across.
  void add_word(Point start, std::uint64_t bits) {
    if (bits != 0) *row_at(start) |= bits;
  }

  // The state is one of the rule's.
  void add_run(Point start, std::int64_t length, unsigned state) {
    const std::int64_t column = start.x & (leaf_side - 1);
    if (length == 0 || column + length > leaf_side) [[unlikely]]
      return add_long_run(start, length, state);
    const std::uint64_t bits = low_bits(length) << column;
    std::uint64_t* row = row_at(start);
    row[0] |= bits * (state & 1);
    for (int plane = 1; plane < limits_.planes; ++plane)
      row[plane * leaf_side] |= bits * ((state >> plane) & 1);
  }

  Cells finish() { return builder_.build(); }

 private:
  struct Recent {
    Point index;
    std::uint64_t* rows = nullptr;
  };
  static constexpr std::size_t recent_count = 1024;

  // The word of plane 0 that holds a cell.
  std::uint64_t* row_at(Point cell) {
    const Point index{cell.x >> leaf_level, cell.y >> leaf_level};
    Recent& recent = recent_[static_cast<std::size_t>(index.x) % recent_count];
    if (recent.rows == nullptr || recent.index != index) recent = {index, find_leaf(index)};
    return recent.rows + (cell.y & (leaf_side - 1));
  }

  void add_long_run(Point start, std::int64_t length, unsigned state);
  std::uint64_t* find_leaf(Point index);

  CellLimits limits_;
  CellsBuilder builder_;
  std::vector<Recent> recent_{recent_count};  // saves a search for each row of a leaf
  std::int64_t lowest_band_ = INT64_MIN;      // the greatest y of a leaf's index
};

// Files that list their cells place them within this distance of the first, or of (0, 0).
inline constexpr std::int64_t max_offset = std::int64_t{1} << 60;

}  // namespace lightcone
