#pragma once

// Remembers how small patches of cells turn out under a table. The circuit of a large table costs
// as much for a few cells as for 512, and the machines that are built in such rules repeat the same
// patches over and over, long before whole squares repeat.
//
// A square is cut into patches of 8x8 cells, and equal patches get one number. Four that meet
// decide the patch at their centre, four generations on, so each round turns n x n numbers into
// (n - 1) x (n - 1) by look-ups. A four that is new is worked out as in HashLife, from the 4x4
// centres that single patches have after two generations. Only those are found cell by cell.
//
// Single generations have results of their own: the same central patch of a four, one generation on.

#include <tsl/robin_map.h>

#include <vector>

#include "core/kernel/table_walk.hpp"

namespace lightcone {

// One caller at a time.
class PatchMemo {
 public:
  static constexpr int generations_per_round = 4;

  PatchMemo(const Diagram& diagram, int planes);

  // Steps one square of each plane, as Kernel::step_squares does.
  void step(Square* square, int rounds);
  void step_once(Square* square);

  std::size_t bytes() const;
  void forget();

 private:
  static constexpr int across = square_side / patch_side;

  using Id = std::uint32_t;        // 0 is the empty patch
  using Four = std::array<Id, 4>;  // north-west, north-east, south-west, south-east
  using Ids = std::array<std::array<Id, across>, across>;
  using Planes = std::array<std::uint64_t, max_planes>;  // of a patch, with a byte for each row

  struct SameFour {
    bool operator()(const Four& a, const Four& b) const {
      return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])) == 0;
    }
  };

  struct FourHash {
    std::size_t operator()(const Four& four) const;
  };

  using Results = tsl::robin_map<Four, Id, FourHash, SameFour>;

  // The planes of a patch, then those of its centre two generations on.
  std::uint64_t* words_of(Id id) { return &patches_[std::size_t{id} * 2 * planes_]; }

  std::size_t hash_of(const std::uint64_t* patch) const;
  void prefetch(std::span<const Planes> patches);
  Id& slot_for(const std::uint64_t* patch);
  Id id_of(const Planes& patch);
  void step_cells(const std::uint64_t* patch, int generations, std::uint64_t* centre);
  Id step_patch(const Planes& patch);
  Planes joined(const Four& stepped);
  Id step_four(const Four& four);
  Id step_four_once(const Four& four);
  Id look_up(const Four& four, Results& results, Id (PatchMemo::*work_out)(const Four&));
  void cut(const Square* square, Ids& ids);
  void paste(const Ids& ids, int rounds, Square* square);

  PatchWalker walker_;
  int planes_;
  std::vector<std::uint64_t> patches_;
  Id patch_count_ = 0;
  std::vector<Id> slots_;  // a hash table of the patches
  Results after_round_;
  Results after_one_;
};

}  // namespace lightcone
