#pragma once

#include <memory>

#include "core/engines/hashlife/intern_table.hpp"
#include "core/kernel/kernel.hpp"

namespace lightcone::hashlife {

// A square of cells. Equal squares have equal ids, and 0 is the empty one of every size.
using Id = std::uint32_t;

// Set in the id of a leaf, so that a node's key also tells its level.
inline constexpr Id leaf_flag = Id{1} << 31;

// Ids come in runs, which would pile up in an open-addressed map.
struct IdHash {
  std::size_t operator()(Id id) const { return folded_product(id, 0x9E3779B97F4A7C15U); }
};

// North-west, north-east, south-west, south-east.
struct alignas(8) Quad : std::array<Id, 4> {};

// The level of a node that is one Square.
inline constexpr int square_level = 6;

// The cells at the bottom of the tree, each leaf stored once. A four of them is what a kernel steps.
//
// Where a kernel steps cells by the hundred, that is a Square, and a leaf is 32x32 bits in each plane.
// Where it prefers patches, look-ups are cheaper than cells, and a leaf is 4x4 bytes.
class Leaves {
 public:
  static constexpr std::size_t most_fours_in_square = (square_side / patch_side) * (square_side / patch_side);

  virtual ~Leaves() = default;

  // That of a four.
  int base_level() const { return base_level_; }

  InternTable& table() { return table_; }
  const InternTable& table() const { return table_; }

  // The centre of each of at most `InternTable::max_batch` fours, some generations on. The table
  // needs room for them, as it does for `cut`.
  virtual void step(std::span<const Quad> fours, const Kernel& kernel, int generations, Id* centres,
                    Worker worker, Pages& scratch) = 0;

  // Between a Square for each plane and the fours that make it up, row by row.
  virtual void lay_out(const Quad* fours, Square* squares) const = 0;
  virtual void cut(const Square* squares, Quad* fours) = 0;

 protected:
  Leaves(int base_level, std::size_t words, int workers)
      : base_level_(base_level), table_(words, false, workers) {}

  const InternTable::Word* words_of(Id leaf) const { return table_.item(leaf & ~leaf_flag); }

  template <std::size_t Words = 0>
  void intern(const InternTable::Word* words, std::size_t count, Id* ids, Worker worker) {
    table_.intern<Words>(words, count, ids, worker);
    for (Id& id : std::span(ids, count)) id |= id != 0 ? leaf_flag : 0;
  }

 private:
  int base_level_;
  InternTable table_;
};

std::unique_ptr<Leaves> make_leaves(const Kernel& kernel, int workers);

}  // namespace lightcone::hashlife
