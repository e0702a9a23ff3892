// The `hashlife` engine, for regular patterns and huge step counts, after Bill Gosper's algorithm.
//
// The universe is a quadtree in which equal squares are one node. A node of side 2^k decides its
// centre for 2^(k-2) generations, and remembers that result. To find it, nine overlapping parts of
// half the side are advanced by half of the time, and four made from their results by the other
// half. Four leaves are one call of the kernel: see leaves.hpp.
//
// Any count is a single step. Beside its full result a node keeps a partial one, for the count's
// remainder below its own reach: the first half of that is a full step or none, as the count's bit
// says, and the second is partial again. So a run of equal steps shares its results, whatever the count.
//
// HashLife waits on cache misses, so nodes are not worked out one by one, depth first, but in
// batches of one level. Each stage is then a flat loop of independent look-ups, which are
// prefetched together and, in a large batch, shared among threads. A node without a result is
// claimed by one atomic exchange, and joins the batch of the level below.
//
// There is no race. Threads run only inside those loops, and each loop ends with a barrier. Within
// one, they share the tables (see intern_table.hpp) and the claims; a result is written by the one
// thread that has its node, and read only in a later loop. Tables grow and garbage is collected
// between loops, where the batches are the only ids in use. Threads can change which id a square
// gets, but never its cells.

#include "core/engines/hashlife/hashlife_engine.hpp"

#include <fmt/core.h>

#include "core/engines/hashlife/conversion.hpp"
#include "core/engines/hashlife/stepper.hpp"
#include "core/engines/hashlife/tally.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

using namespace hashlife;
using namespace std::chrono_literals;

// The recursion is as deep as the tree.
constexpr int max_level = 4096;

class HashLifeEngine final : public Engine {
 public:
  HashLifeEngine(const EngineSetup& setup, const Cells& cells)
      : setup_(setup),
        forest_(*setup.kernel, setup.memory, *setup.workers),
        stepper_(forest_, setup),
        all_cells_(forest_, forest_.planes()),
        counted_cells_(forest_, std::min(setup.counted_planes, forest_.planes())),
        tally_(forest_, std::min(setup.counted_planes, forest_.planes())),
        root_(import_tree(forest_, cells.root())),
        level_(cells.empty() ? square_level : cells.root()->level),
        origin_(cells.origin()) {}

  std::string_view name() const override { return "hashlife"; }

  void advance(Progress& progress) override {
    while (progress.should_continue()) {
      if (root_ == 0) return progress.record(progress.remaining());
      // Full results are kept for even generations, so an odd one with another kernel goes alone.
      const Kernel& kernel = setup_.kernel->starting_at(progress.odd_generation());
      const BigInt generations = &kernel != &setup_.kernel->starting_at(false)
                                     ? BigInt(1)
                                     : std::min(progress.remaining(), power_of_two(step_bits_));
      step(generations, kernel, progress);
    }
  }

  BigInt population() override {
    return level_ > Tally::max_level ? counted().population() : tally_.of_root(root_, level_).population;
  }

  std::optional<Box> bounding_box() override {
    if (level_ > Tally::max_level) return counted().bounding_box();
    const Tally::Figures all = tally_.of_root(root_, level_);
    if (all.population == 0) return std::nullopt;
    return Box::of(Rect::between(all.left, all.top, all.right, all.bottom), origin_);
  }

  Cells snapshot() override { return {all_cells_.tree_of(root_, level_), origin_}; }
  bool holds_tree() const override { return true; }

  void for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) override {
    snapshot().for_each_block(from, area, visit);
  }

 private:
  Cells counted() {
    if (setup_.counted_planes >= forest_.planes()) return snapshot();
    return {counted_cells_.tree_of(root_, level_), origin_};
  }

  void step(const BigInt& generations, const Kernel& kernel, Progress& progress) {
    const auto bits = static_cast<int>(mpz_sizeinbase(BigInt(generations - 1).get_mpz_t(), 2));
    fit_root(bits);
    Id framed = surrounded(root_);
    const Clock::time_point start = Clock::now();
    const std::uint64_t collections = forest_.collections();
    // A step that keeps on collecting has lost the results that made it worth its size.
    const int most_collections = generations == 1 ? 8 : 3;
    const Stepper::Outcome outcome =
        stepper_.step(framed, level_ + 1, generations, kernel, progress.stop(), most_collections, root_);
    step_time_ += Clock::now() - start;
    if (outcome == Stepper::Outcome::stopped) return;

    if (outcome == Stepper::Outcome::out_of_memory) {
      if (generations == 1) throw_out_of_memory(setup_.memory);
      step_bits_ = std::max(bits - 2, 0);
    } else {
      // A universe that has come back to itself will go on doing so.
      const bool repeats = std::exchange(root_, framed) == framed && !is_odd(generations);
      progress.record(repeats ? progress.remaining() - progress.remaining() % generations : generations);
      if (bits >= step_bits_ && collections == forest_.collections()) lengthen_step();
    }
    step_time_ = {};
  }

  // One long step is the fastest way, but a run that is stopped keeps only the steps that it has
  // finished. So steps start short, and grow for as long as they are quick.
  void lengthen_step() {
    if (step_time_ < 2ms) {
      step_bits_ += 2 + step_bits_ / 16;
    } else if (step_time_ < 500ms) {
      ++step_bits_;
    }
    step_bits_ = std::min(step_bits_, max_level - 8);
  }

  // Makes the root as small as it can be while 2^bits generations cannot carry life out of it.
  void fit_root(int bits) {
    while (level_ > square_level + 1 && stepper_.reach(level_) > bits && has_empty_rim(root_)) {
      Quad centre{};
      for (int corner = 0; corner < 4; ++corner) {
        centre[corner] = forest_.node(forest_.node(root_).quad[corner]).quad[3 - corner];
      }
      root_ = join(centre);
      --level_;
      origin_ = origin_ + BigPoint{power_of_two(level_ - 1), power_of_two(level_ - 1)};
    }
    while (level_ <= square_level || stepper_.reach(level_) < bits || !has_empty_rim(root_)) {
      if (level_ >= max_level)
        throw LimitError(fmt::format("the pattern has grown wider than 2^{} cells", max_level - 2));
      root_ = surrounded(root_);
      origin_ = origin_ - BigPoint{power_of_two(level_ - 1), power_of_two(level_ - 1)};
      ++level_;
    }
  }

  // Whether all cells lie in the middle half, each way.
  bool has_empty_rim(Id id) const {
    for (int corner = 0; corner < 4; ++corner) {
      Quad quad = forest_.node(forest_.node(id).quad[corner]).quad;
      quad[3 - corner] = 0;
      if (quad != Quad{}) return false;
    }
    return true;
  }

  // The node of twice the side that has this one as its centre.
  Id surrounded(Id id) {
    Quad outer{};
    for (int corner = 0; corner < 4; ++corner) {
      Quad quad{};
      quad[3 - corner] = forest_.node(id).quad[corner];
      outer[corner] = join(quad);
    }
    return join(outer);
  }

  // These few nodes may pass the budget; the stepper collects before it adds more.
  Id join(const Quad& quad) {
    Id id = 0;
    forest_.make_room_for(1, 0);
    forest_.join(&quad, 1, &id, {});
    return id;
  }

  EngineSetup setup_;
  Forest forest_;
  Stepper stepper_;
  Exporter all_cells_;
  Exporter counted_cells_;
  Tally tally_;
  Id root_;
  int level_;
  BigPoint origin_;
  int step_bits_ = 4;
  Clock::duration step_time_{};  // spent on the step under way, which may have been interrupted
};

}  // namespace

std::unique_ptr<Engine> make_hashlife_engine(const EngineSetup& setup, const Cells& cells) {
  if (!setup.topology.unbounded()) {
    throw UsageError("the hashlife engine runs on the unbounded plane only; the tiles engine has this grid");
  }
  return std::make_unique<HashLifeEngine>(setup, cells);
}

}  // namespace lightcone
