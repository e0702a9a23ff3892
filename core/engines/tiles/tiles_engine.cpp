// The `tiles` engine, for chaos and for quiet or huge universes: its cost follows the active area.
//
// Space is cut into tiles of 48x48 cells, which exist only near life. A round frames each active
// tile with 8 cells of its neighbours, which makes a 64x64 square, and the kernel advances that by
// a stride of up to 8 generations without leaving its registers.
//
// A tile has two sides, which take turns to be read and written, so a round writes over the cells
// of two strides ago. If the new cells equal those, in a tile and in its halo, then its next result
// is already in place on the other side, and it sleeps. Still lifes, blinkers and all else with a
// period that divides two strides cost nothing. A sleeping tile that is empty is removed.
//
// Threads read one side and write their own tiles of the other. Tiles are woken, made and removed
// between rounds, by one thread, so the thread count cannot change a result.
//
// On a bounded grid, the few tiles whose squares cross an edge go another way: see tile_edges.hpp.

#include "core/engines/tiles/tiles_engine.hpp"

#include <algorithm>
#include <bit>

#include "core/engines/flat_engine.hpp"
#include "core/engines/long_step.hpp"
#include "core/engines/tiles/tile_edges.hpp"
#include "core/engines/tiles/tile_store.hpp"
#include "core/engines/tiles/tile_tally.hpp"
#include "core/kernel/simd/backend.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::size_t squares_per_batch = 8;

// Work is counted in tiles of Life.
constexpr std::size_t work_per_task = 96;
constexpr std::size_t most_work_per_task = 2048;
constexpr std::size_t least_parallel_work = 192;
constexpr std::size_t work_between_polls = 2000;

constexpr std::uint64_t rounds_between_sorts = 64;
constexpr std::size_t least_tiles_to_sort = 192;

// Starts the lattice of tiles at the corner of a bounded grid, and otherwise at the cells.
BigPoint origin_for(const Topology& topology, const Box& box) {
  if (box.width > Topology::max_side || box.height > Topology::max_side) {
    throw InputError("the pattern is more than 2^60 cells across, which is too wide for the tiles engine");
  }
  const Rect grid = topology.bounds();
  return {topology.width != 0 ? BigInt(grid.x) : box.x, topology.height != 0 ? BigInt(grid.y) : box.y};
}

class TilesEngine final : public FlatEngine {
 public:
  TilesEngine(const EngineSetup& setup, const Cells& cells)
      : FlatEngine(setup, origin_for(setup.topology, cells.bounding_box().value_or(Box{}))),
        edges_(setup.topology),
        tile_work_(1 + kernel().effort() / 2),
        store_(kernel().planes(), setup.memory) {
    cells.for_each_block(origin(), edges_.grid(), [&](ConstBitmap bitmap, const Rect& block, Point at) {
      store_.write(side_, bitmap, block, at);
    });
    store_.for_each([&](TileIndex tile) { watch_edges(tile); });
  }

  std::string_view name() const override { return "tiles"; }

  BigInt population() override { return tally().population(); }

  std::optional<Box> bounding_box() override {
    const Rect& bounds = tally().bounds();
    return bounds.empty() ? std::nullopt : std::optional(Box::of(bounds, origin()));
  }

  void advance(Progress& progress) override {
    while (progress.should_continue()) {
      tallied_ = false;
      const std::int64_t wanted = progress.remaining_up_to(std::int64_t{1} << 40);
      if (const int stride = stride_for(wanted); stride != stride_) restart(stride);
      if (active_.empty()) {
        // Everything repeats in two strides.
        progress.record(progress.remaining() - progress.remaining() % (2 * stride_));
        if (progress.remaining() < stride_) continue;
      }
      run_rounds(progress);
    }
  }

 private:
  const TileTally& tally() {
    if (!tallied_) tallies_[side_].update(store_, side_, setup().counted_planes, due_, round_);
    tallied_ = true;
    return tallies_[side_];
  }

  void for_each_own_block(const Rect& area, const BlockVisitor& visit) const override {
    store_.for_each_block(side_, area, visit);
  }

  std::vector<Rect> own_active_areas() const override {
    std::vector<Rect> areas;
    areas.reserve(active_.size());
    for (const TileIndex tile : active_)
      areas.push_back(TileStore::area_of(store_.position(tile)).intersected(edges_.grid()));
    return areas;
  }

  // A change of stride wakes every tile. Callers tend to ask for the same count again, so a
  // shorter stride that divides it is better wherever most of the universe sleeps.
  int stride_for(std::int64_t generations) const {
    if (single_steps_) return 1;
    const int longest = tile_halo / kernel().radius();
    if (generations < longest) return static_cast<int>(generations);
    if (stride_ != 0 && generations % stride_ == 0 && generations / stride_ < 64) return stride_;
    int divisor = longest;
    while (generations % divisor != 0) --divisor;
    const double extra_rounds = static_cast<double>(generations) * (1.0 / divisor - 1.0 / longest);
    constexpr double rounds_to_change_twice = 4;
    return extra_rounds * active_share_ < rounds_to_change_twice ? divisor : longest;
  }

  // Forgets the past, as though all cells had just appeared in an empty universe.
  void restart(int stride) {
    stride_ = 0;
    active_.clear();
    store_.for_each([&](TileIndex tile) {
      store_.clear(tile, 1 - side_);
      active_.push_back(tile);
    });
    changes_.assign(active_.size(), 0);
    const Square nothing[max_planes] = {};
    for (std::size_t i = 0; i < active_.size(); ++i) {
      // Erasing a copy of the tile reports which of its edges have cells.
      const TileIndex tile = active_[i];
      copy_cells(store_.bitmap(tile, side_), TileStore::core, store_.bitmap(tile, 1 - side_),
                 TileStore::core.corner());
      setup().simd->commit_tiles(batch_of(i, 1), nothing, &changes_[i]);
    }
    round_ += 2;  // past any round for which a tile was woken before
    due_.resize(store_.index_end());
    for (const TileIndex tile : active_) due_[tile] = round_;
    schedule();
    just_restarted_ = true;
    stride_ = stride;
  }

  // Runs until there is enough work done to repay a look at the clock.
  void run_rounds(Progress& progress) {
    const int stride = stride_;
    const std::int64_t most = progress.remaining_up_to(std::int64_t{1} << 20) / stride;
    std::int64_t rounds = 0;
    try {
      for (std::size_t work = 0; rounds < most && work < work_between_polls;
           work += (active_.size() + 1) * tile_work_) {
        if (single_steps_ && stride != 1) break;
        odd_round_ = progress.odd_generation() != (rounds * stride % 2 != 0);
        if (!step_active(progress.stop())) {
          stride_ = 0;  // the other side is half written
          break;
        }
        ++rounds;
        schedule();
      }
    } catch (...) {
      stride_ = 0;  // the cells are whole, but the list of active tiles is not
      progress.record(rounds * stride);
      throw;
    }
    progress.record(rounds * stride);
  }

  TileBatch batch_of(std::size_t first, std::size_t count) const {
    return {active_.data() + first, count, kernel().planes(), store_.links(), store_.cells(side_),
            store_.cells(1 - side_)};
  }

  // Returns false, with the present cells as they were, where it was stopped.
  bool step_active(const StopCondition& stop) {
    const std::size_t count = active_.size();
    changes_.resize(count);
    const auto threads = static_cast<std::size_t>(setup().workers->count());
    const std::size_t work = count * tile_work_;
    if (count < squares_per_batch || work < (threads == 1 ? most_work_per_task : least_parallel_work)) {
      step_range(0, count, 0);
    } else {
      const std::size_t tasks = std::min(
          count / 2, std::max(std::min(work / work_per_task, 8 * threads), work / most_work_per_task));
      LongStep long_step(stop);
      setup().workers->for_each(tasks, [&](std::size_t task, int worker) {
        if (!long_step.should_give_up()) step_range(count * task / tasks, count * (task + 1) / tasks, worker);
      });
      if (long_step.given_up()) return false;
    }
    side_ = 1 - side_;
    if (just_restarted_) {
      // The other side held no real past, so matching it proves nothing.
      for (TileChanges& changes : changes_) changes |= changed_itself;
      just_restarted_ = false;
    } else {
      active_share_ = static_cast<double>(count) / static_cast<double>(store_.size() + 1);
    }
    return true;
  }

  void step_range(std::size_t first, std::size_t end, int worker) {
    static_assert(squares_per_batch >= max_planes);
    Square squares[squares_per_batch];
    const auto planes = static_cast<std::size_t>(kernel().planes());
    while (first < end) {
      std::size_t count = std::min(squares_per_batch / planes, end - first);
      if (!setup().topology.unbounded()) {
        const TileIndex* tiles = &active_[first];
        count = std::find_if(tiles, tiles + count, [&](TileIndex tile) { return at_edge(tile); }) - tiles;
      }
      const TileBatch batch = batch_of(first, std::max<std::size_t>(count, 1));
      if (count == 0) {
        const Point position = store_.position(active_[first]);
        edges_.frame(store_, side_, position, {squares, planes});
        edges_.step(position, {squares, planes}, kernel(), odd_round_, stride_, scratch(worker));
      } else {
        setup().simd->frame_tiles(batch, squares);
        kernel().starting_at(odd_round_).step_squares({squares, count * planes}, stride_, scratch(worker));
      }
      setup().simd->commit_tiles(batch, squares, &changes_[first]);
      first += batch.count;
    }
  }

  bool at_edge(TileIndex tile) const { return edges_.at_edge(store_.position(tile)); }

  // Turns the changes of the round that has ended into the list of tiles for the next.
  void schedule() {
    const std::size_t stepped = active_.size();
    const bool bounded = !setup().topology.unbounded();
    for (std::size_t i = 0; i < stepped; ++i) {
      const TileIndex tile = active_[i];
      const TileChanges changes = changes_[i];
      if (changes == 0) continue;
      due_[tile] = round_ + 1;
      if (bounded && at_edge(tile)) {
        edges_.for_each_in_reach(store_.position(tile), [&](Point position) { wake(tile_at(position)); });
        continue;
      }
      for (unsigned rest = changes & changed_neighbours; rest != 0; rest &= rest - 1) {
        const int direction = std::countr_zero(rest);
        const TileIndex neighbour = store_.links()[tile].to[direction];
        wake(neighbour != 0 ? neighbour : tile_at(store_.position(tile) + direction_steps[direction]));
      }
    }

    ++round_;
    std::erase_if(active_, [&](TileIndex tile) {
      if (due_[tile] == round_) return false;
      if (store_.is_empty(tile, 0) && store_.is_empty(tile, 1)) store_.remove(tile);
      return true;
    });
    if (round_ % rounds_between_sorts == 0 && active_.size() >= least_tiles_to_sort) sort_active();
  }

  void wake(TileIndex tile) {
    if (due_[tile] < round_) active_.push_back(tile);
    due_[tile] = round_ + 1;
  }

  TileIndex tile_at(Point position) {
    const TileIndex tile = store_.find_or_create(position);
    due_.resize(store_.index_end());
    watch_edges(tile);
    return tile;
  }

  // Where the rule does not hold in the mirror, a halo across an edge lasts for one generation. That
  // matters only from when there is a tile at an edge.
  void watch_edges(TileIndex tile) {
    if (setup().topology.has_seams() && !setup().rule_holds_across_edges && at_edge(tile))
      single_steps_ = true;
  }

  // Neighbours that are stepped together, and by the same core as last time, find their cells in cache.
  void sort_active() {
    const auto key = [&](TileIndex tile) {
      const Point position = store_.position(tile);
      return std::tuple(position.y >> 3, position.x, position.y);
    };
    std::ranges::sort(active_, {}, key);
  }

  TileEdges edges_;
  std::size_t tile_work_;  // less than the effort, since costly kernels pass over what is quiet
  TileStore store_;
  bool odd_round_ = false;  // whether this round starts at an odd generation
  int side_ = 0;            // the one with the present cells
  int stride_ = 0;          // 0 where the tiles must be restarted
  bool just_restarted_ = false;
  bool single_steps_ = false;
  double active_share_ = 0.25;
  std::uint64_t round_ = 0;
  std::vector<std::uint64_t> due_;  // for each tile, the last round for which it was woken
  std::vector<TileIndex> active_;
  std::vector<TileChanges> changes_;  // for each active tile
  std::array<TileTally, 2> tallies_;  // for each side
  bool tallied_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_tiles_engine(const EngineSetup& setup, const Cells& cells) {
  // A tree of shared nodes can hold more cells than could ever be walked.
  const double fewest_tiles = cells.population().get_d() / (tile_side * tile_side);
  require_memory("on the tiles engine the pattern",
                 fewest_tiles * static_cast<double>(TileStore::bytes_per_tile(setup.kernel->planes())),
                 setup.memory);
  try {
    return std::make_unique<TilesEngine>(setup, cells);
  } catch (const LimitError& error) {
    throw InputError(error.what());
  }
}

}  // namespace lightcone
