#pragma once

#include <tsl/robin_map.h>

#include "core/analysis/census/field.hpp"
#include "core/analysis/object_book.hpp"

namespace lightcone {

// Cells of a field that are joined by steps of at most two, and fit in a word's width.
struct Clump {
  Rect bounds;
  std::array<std::uint64_t, 64> rows;  // from the corner of the bounds

  // Takes all that is joined to the live cell `seed`. False where that reaches 30 cells from it.
  bool grow_from(const Field& field, Point seed);

  // Takes the cells of an area as they are. False where there are none.
  bool take(const Field& field, const Rect& area);

  // Keeps the cells that are also live in another field. False where there are none.
  bool intersect(const Field& field);

  void flip_in(Field& field) const;
};

// Finds a clump's cluster without listing its cells.
class ClumpIndex {
 public:
  explicit ClumpIndex(ObjectBook& book) : book_(book) {}

  // Null where it has not been learnt. The pointer lasts until the next call.
  const std::shared_ptr<const Cluster>* find(const Clump& clump) const;

  // Null where the clump does not repeat alone within a short period.
  const std::shared_ptr<const Cluster>* learn(const Clump& clump);

 private:
  struct Entry {
    std::vector<std::uint64_t> rows;
    std::shared_ptr<const Cluster> cluster;
  };

  ObjectBook& book_;
  tsl::robin_map<std::uint64_t, Entry> by_hash_;
};

}  // namespace lightcone
