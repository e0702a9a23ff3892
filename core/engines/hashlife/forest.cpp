#include "core/engines/hashlife/forest.hpp"

#include <bit>

namespace lightcone::hashlife {
namespace {

using Fours = std::array<Quad, Leaves::most_fours_in_square>;

// Lists the lowest nodes below one that is `across` of them wide, in rows of `stride`.
void list_fours(const Forest& forest, Id id, std::size_t across, std::size_t stride, Quad* fours) {
  if (across == 1) {
    *fours = forest.node(id).quad;
    return;
  }
  for (std::size_t corner = 0; id != 0 && corner < 4; ++corner) {
    list_fours(forest, forest.node(id).quad[corner], across / 2, stride,
               fours + (corner / 2 * stride + corner % 2) * (across / 2));
  }
}

// The items of a table that survive a collection, and the numbers that they get.
class Survivors {
 public:
  explicit Survivors(std::size_t end) : bits_(end / 64 + 1) { add(0); }

  bool contains(std::uint32_t number) const { return ((bits_[number / 64] >> (number % 64)) & 1) != 0; }
  std::size_t count() const { return count_; }

  bool add(std::uint32_t number) {
    if (contains(number)) return false;
    bits_[number / 64] |= std::uint64_t{1} << (number % 64);
    ++count_;
    return true;
  }

  // Moves the survivors to the front, in order.
  void compact(InternTable& table) {
    std::uint32_t next = 0;
    before_.reserve(bits_.size());
    for (std::size_t word = 0; word < bits_.size(); ++word) {
      before_.push_back(next);
      for (std::uint64_t rest = bits_[word]; rest != 0; rest &= rest - 1) {
        std::memmove(table.item(next++), table.item(word * 64 + std::countr_zero(rest)), table.item_bytes());
      }
    }
    table.truncate(next);
  }

  std::uint32_t new_number(std::uint32_t number) const {
    return before_[number / 64] +
           std::popcount(bits_[number / 64] & ((std::uint64_t{1} << (number % 64)) - 1));
  }

 private:
  std::vector<std::uint64_t> bits_;
  std::vector<std::uint32_t> before_;
  std::size_t count_ = 0;
};

struct Marking {
  void mark(Id id) {
    if (id >= claimed || stopped) return;
    if ((id & leaf_flag) != 0) {
      leaves.add(id & ~leaf_flag);
    } else if (nodes.add(id)) {
      stopped = nodes.count() % 65536 == 0 && stop.met();
      const Branch& node = forest.node(id);
      for (const Id child : node.quad) __builtin_prefetch(&forest.node(child < leaf_flag ? child : 0));
      for (const Id child : node.quad) mark(child);
      if (all_results) mark_results(id);
    }
  }

  void mark_results(Id id) {
    if (id >= leaf_flag) return;
    for (const Id result : forest.node(id).results) mark(result);
  }

  Id renumbered(Id id) const {
    if (id >= claimed) return id;
    const Survivors& table = (id & leaf_flag) != 0 ? leaves : nodes;
    const std::uint32_t number = id & ~leaf_flag;
    return table.contains(number) ? table.new_number(number) | (id & leaf_flag) : unknown;
  }

  const Forest& forest;
  const StopCondition& stop;
  bool all_results;
  Survivors nodes;
  Survivors leaves;
  bool stopped = false;
};

}  // namespace

Forest::Forest(const Kernel& kernel, std::uint64_t memory, Workers& workers)
    : planes_(kernel.planes()),
      memory_(memory),
      workers_(workers),
      nodes_(sizeof(Quad) / sizeof(std::uint64_t), true, workers.count()),
      leaves_(make_leaves(kernel, workers.count())) {}

void Forest::read_square(Id id, Square* squares) const {
  const std::size_t across = square_side >> base_level();
  Fours fours;
  std::fill_n(fours.begin(), across * across, Quad{});
  list_fours(*this, id, across, across, fours.data());
  leaves_->lay_out(fours.data(), squares);
}

Id Forest::add_square(const Square* squares) {
  Fours quads;
  leaves_->cut(squares, quads.data());
  for (std::size_t across = square_side >> base_level();; across /= 2) {
    Id ids[Leaves::most_fours_in_square];
    join(quads.data(), across * across, ids, {});
    if (across == 1) return ids[0];
    for (std::size_t y = 0; y < across; ++y) {
      for (std::size_t x = 0; x < across; ++x)
        quads[y / 2 * (across / 2) + x / 2][y % 2 * 2 + x % 2] = ids[y * across + x];
    }
  }
}

bool Forest::can_afford(std::size_t nodes, std::size_t leaves) const {
  return nodes_.bytes_with_room_for(nodes) + leaves_->table().bytes_with_room_for(leaves) +
             with_partial_.size() * sizeof(Id) <=
         memory_;
}

bool Forest::make_room_for(std::size_t nodes, std::size_t leaves, const StopCondition& stop) {
  const auto all_but = [&](std::uint64_t bytes) { return memory_ - std::min(memory_, bytes); };
  return nodes_.make_room_for(nodes, all_but(leaves_->table().bytes_with_room_for(leaves)), workers_, stop) &&
         leaves_->table().make_room_for(leaves, all_but(nodes_.bytes()), workers_, stop);
}

bool Forest::collect(const Roots& roots, const StopCondition& stop, std::uint64_t most_with_results) {
  for (const bool all_results : {true, false}) {
    if (all_results && most_with_results == 0) continue;
    Marking marking{*this, stop, all_results, Survivors(nodes_.end()), Survivors(leaves_->table().end())};
    for (const std::span<Id> ids : roots) {
      for (const Id id : ids) {
        marking.mark(id);
        if (most_with_results != 0) marking.mark_results(id);
      }
    }
    if (marking.stopped) return false;
    constexpr std::size_t index_bytes = 16;
    const std::uint64_t kept = marking.nodes.count() * (nodes_.item_bytes() + index_bytes) +
                               marking.leaves.count() * (leaves_->table().item_bytes() + index_bytes);
    if (all_results && kept > most_with_results) continue;

    marking.nodes.compact(nodes_);
    marking.leaves.compact(leaves_->table());
    with_partial_ = {};
    for (Id id = 1; id < nodes_.end(); ++id) {
      Branch& branch = node(id);
      for (Id& child : branch.quad) child = marking.renumbered(child);
      for (Id& result : branch.results) result = marking.renumbered(result);
      if (branch.results[partial] != unknown) with_partial_.push_back(id);
    }
    for (const std::span<Id> ids : roots) {
      for (Id& id : ids) id = marking.renumbered(id);
    }
    break;
  }
  ++collections_;
  return true;
}

void Forest::forget_partial_results() {
  for (const Id id : with_partial_) node(id).results[partial] = unknown;
  with_partial_.clear();
}

}  // namespace lightcone::hashlife
