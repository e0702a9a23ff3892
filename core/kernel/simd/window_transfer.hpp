#pragma once

// Moves cells between the field of strip_layout.hpp and squares.

#include <bit>

#include "core/kernel/kernel.hpp"
#include "core/kernel/simd/strip_layout.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa>
class WindowTransfer {
 public:
  [[gnu::flatten]] static void read(const std::uint64_t* strips, Point at, Square& square) {
    const std::uint64_t* west = strips + strip_word(at.x, at.y);
    const int shift = static_cast<int>(at.x & 63);
#pragma GCC unroll 8
    for (int row = 0; row < square_side; row += lanes) {
      store(&square.rows[row],
            joined(load<Vector>(west + row), load<Vector>(west + strip_pitch + row), shift));
    }
  }

  [[gnu::flatten]] static Rect write(const Square& square, Point at, const Rect& part,
                                     std::uint64_t* strips) {
    std::uint64_t* west = strips + strip_word(at.x, at.y);
    const int shift = static_cast<int>(at.x & 63);
    const Vector columns(low_bits(part.width) << (part.x - at.x));
    const Vector rows(low_bits(part.height) << (part.y - at.y));
    const Vector none(0);
    Vector changed_columns = none;
    Vector changed_rows = none;
    auto row_bits = load<Vector>(first_row_bits);
    // Always the whole square, since a loop of changing length would be mispredicted.
#pragma GCC unroll 8
    for (int row = 0; row < square_side; row += lanes, row_bits = row_bits << lanes) {
      const auto old_west = load<Vector>(west + row);
      const auto old_east = load<Vector>(west + strip_pitch + row);
      const Vector all_changes =
          (load<Vector>(&square.rows[row]) ^ joined(old_west, old_east, shift)) & columns;
      const Vector changes = xsimd::select((row_bits & rows) == none, none, all_changes);
      store(west + row, old_west ^ (changes << shift));
      store(west + strip_pitch + row, old_east ^ ((changes >> 1) >> (63 - shift)));
      changed_columns = changed_columns | changes;
      changed_rows = changed_rows | xsimd::select(changes == none, none, row_bits);
    }
    const std::uint64_t across = any_lane(changed_columns);
    const std::uint64_t down = any_lane(changed_rows);
    return Rect::between(at.x + std::countr_zero(across), at.y + std::countr_zero(down),
                         at.x + 64 - std::countl_zero(across), at.y + 64 - std::countl_zero(down));
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr int lanes = Vector::size;
  static constexpr std::uint64_t first_row_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};

  static Vector joined(Vector west, Vector east, int shift) {
    return (west >> shift) | ((east + east) << (63 - shift));
  }
};

}  // namespace lightcone
